package org.tspec.cosim;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.fmi.coupling.SignalTerminal;
import org.tspec.fmi.coupling.Transformation;

/**
 * How the instances of a system exchange values.
 *
 * @param terminals by the name of a signal of the system, the variables whose values differ from its own
 * @param periodsNanos by name, the step of each instance that has its own; a multiple of the system's
 * @param jacobi whether every instance steps on the values from the start of the step, instead of on the newest
 * @param seed the source of the noise of faults
 * @param solvesLoops whether algebraic loops are solved where that can be done, instead of being given a delay
 */
public record Coupling(
        List<Connection> connections,
        Map<String, List<SignalTerminal>> terminals,
        Map<String, Long> periodsNanos,
        boolean jacobi,
        List<InjectedFault> faults,
        long seed,
        boolean solvesLoops) {
    /** Instances that step side by side, and know nothing of each other. */
    public static final Coupling NONE = new Coupling(List.of(), Map.of(), false, List.of(), 0);

    public Coupling {
        connections = List.copyOf(connections);
        terminals = Map.copyOf(terminals);
        periodsNanos = Map.copyOf(periodsNanos);
        faults = List.copyOf(faults);
    }

    /** For a system whose signals have the values of their variables, and that solves no loop. */
    public Coupling(
            List<Connection> connections,
            Map<String, Long> periodsNanos,
            boolean jacobi,
            List<InjectedFault> faults,
            long seed) {
        this(connections, Map.of(), periodsNanos, jacobi, faults, seed, false);
    }

    /** From an input of the system to a variable that it feeds, or from a variable to the output that shows it. */
    public Transformation transformation(String signal, Endpoint variable) {
        return terminals.getOrDefault(signal, List.of()).stream()
                .filter(terminal -> terminal.endpoint().equals(variable))
                .map(SignalTerminal::transformation)
                .findFirst()
                .orElse(Transformation.NONE);
    }

    /** The faults on one input, in the order in which they act. */
    public List<InjectedFault> faultsOn(Endpoint target) {
        return faults.stream()
                .filter(fault -> fault.target().equals(target))
                .sorted(Comparator.comparing(InjectedFault::kind)
                        .thenComparingLong(fault -> fault.window().fromNanos())
                        .thenComparingLong(fault -> fault.window().toNanos())
                        .thenComparingDouble(InjectedFault::amount))
                .toList();
    }

    /**
     * Gives a seed for each noise fault of {@link #faultsOn}, in turn. A {@link SplittableRandom} with that seed gives a
     * Gaussian number for each row of the fault's window. So the noise on one input does not depend on the others.
     */
    public LongSupplier noiseSeeds(Endpoint target) {
        long mixed = seed;
        for (int index = 0; index < target.name().length(); index++) {
            mixed = new SplittableRandom(mixed + target.name().charAt(index)).nextLong();
        }
        return new SplittableRandom(mixed)::nextLong;
    }
}
