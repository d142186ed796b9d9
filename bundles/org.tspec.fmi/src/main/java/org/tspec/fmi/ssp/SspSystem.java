package org.tspec.fmi.ssp;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.unit.Unit;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.fmi.coupling.SignalTerminal;

/**
 * The system of an SSP archive, flattened.
 *
 * @param name that of its top system
 * @param components by name; that of one in a nested system is its path, such as {@code drive.motor}
 * @param connections from FMU to FMU, with every unit conversion and transformation on the way folded in
 * @param conflicts the values and connections that are left out, as their units do not convert
 * @param inputs those of the top system that feed a variable, by name; each element of an array is one
 * @param outputs likewise those that a variable feeds
 * @param startTime of its default experiment, in s
 * @param warnings what the archive asks for that has no effect
 */
public record SspSystem(
        String name,
        Map<String, FmuArchive> components,
        List<Connection> connections,
        List<Setting> settings,
        List<UnitConflict> conflicts,
        Map<String, Signal> inputs,
        Map<String, Signal> outputs,
        OptionalDouble startTime,
        List<String> warnings) {
    /** A start value in the variable's own unit: {@code text} for a string, and otherwise {@code number}. */
    public record Setting(Endpoint target, double number, String text) {}

    /** A variable whose value, or else whose connection, a spec has to state in place of the archive. */
    public record UnitConflict(Endpoint target, @Nullable Endpoint source, Diagnostic problem) {}

    /**
     * A connector of the top system.
     *
     * @param terminals the variables that an input feeds, or the one that feeds an output
     * @param problem why it cannot serve as a signal; null if it can
     */
    public record Signal(
            Unit unit,
            EnumerationType enumeration,
            List<SignalTerminal> terminals,
            @Nullable Diagnostic problem) {}
}
