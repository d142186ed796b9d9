package org.tspec.core.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a system of FMUs consists of, for its diagram.
 *
 * @param jobs the places of the jobs on it among those of the run, from 0
 * @param timestep in seconds
 * @param fmus in the order in which they step
 * @param inputs an entry for each variable that an input of the system feeds
 */
public record SystemWiring(
        String name,
        List<Integer> jobs,
        double timestep,
        List<WiredFmu> fmus,
        List<WiredConnection> connections,
        List<WiredPort> inputs,
        List<WiredPort> outputs) {
    /**
     * One instance.
     *
     * @param file the name of its FMU
     * @param every its own step in seconds; null if that is the system's
     */
    public record WiredFmu(
            String name, String file, @Nullable Double every) {}

    /** A variable of an instance. */
    public record WiredVariable(String fmu, String variable) {}

    /**
     * Feeds an input with an output.
     *
     * @param delayed whether the target gets the value from before the source's step, as where a cycle is broken
     * @param solved whether it lies in an algebraic loop that is solved
     * @param gain null if it is 1, and {@code offset} if it is 0
     */
    public record WiredConnection(
            WiredVariable source,
            WiredVariable target,
            boolean delayed,
            boolean solved,
            @Nullable Double gain,
            @Nullable Double offset) {}

    /** An input or an output of the system, and the variable behind it. */
    public record WiredPort(String name, String fmu, String variable) {}
}
