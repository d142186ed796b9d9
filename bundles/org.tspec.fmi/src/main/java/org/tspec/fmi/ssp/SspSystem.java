package org.tspec.fmi.ssp;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;

/**
 * The system of an SSP archive, flattened.
 *
 * @param components by name; that of one in a nested system is its path, such as {@code drive.motor}
 * @param connections from FMU to FMU, with every unit conversion and linear transformation on the way folded in
 * @param inputs for each input of the top system, the variables that it feeds
 * @param startTime of its default experiment, in s
 * @param warnings what the archive asks for that has no effect
 */
public record SspSystem(
        Map<String, FmuArchive> components,
        List<Connection> connections,
        List<Setting> settings,
        Map<String, List<Endpoint>> inputs,
        OptionalDouble startTime,
        List<String> warnings) {
    /** A start value in the variable's own unit: {@code text} for a string, and otherwise {@code number}. */
    public record Setting(Endpoint target, double number, String text) {}
}
