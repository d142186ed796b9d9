package org.tspec.cosim;

import java.util.List;
import java.util.Map;
import org.tspec.fmi.coupling.Connection;

/**
 * How the instances of a system exchange values.
 *
 * @param periodsNanos by name, the step of each instance that has its own; a multiple of the system's
 * @param jacobi whether every instance steps on the values from the start of the step, instead of on the newest
 * @param seed the source of the noise of faults
 */
public record Coupling(
        List<Connection> connections, Map<String, Long> periodsNanos, boolean jacobi, List<Fault> faults, long seed) {
    /** Instances that step side by side, and know nothing of each other. */
    public static final Coupling NONE = new Coupling(List.of(), Map.of(), false, List.of(), 0);

    public Coupling {
        connections = List.copyOf(connections);
        periodsNanos = Map.copyOf(periodsNanos);
        faults = List.copyOf(faults);
    }
}
