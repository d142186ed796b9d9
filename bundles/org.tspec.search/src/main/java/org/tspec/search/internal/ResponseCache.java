package org.tspec.search.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.trace.Trace;

/** The responses to initial tests, each simulated once. */
final class ResponseCache {
    private final SearchContext context;
    private final OperatingPointSimulator simulator;

    /** Whether each initial test that was charged for ran through. */
    private final Map<Program.Initial, Boolean> usable = new HashMap<>();

    /** Lacks those that are known only from the journal. */
    private final Map<Program.Initial, FollowUp> simulated = new HashMap<>();

    ResponseCache(SearchContext context) {
        this.context = context;
        simulator = context.simulator();
    }

    boolean isKnown(Program.Initial initial) {
        return usable.containsKey(initial);
    }

    boolean canDerive(Program program) {
        return program.leaves().allMatch(leaf -> usable.getOrDefault(leaf, false));
    }

    void mark(Program.Initial initial, boolean ranThrough) {
        usable.put(initial, ranThrough);
    }

    /** Past a budget in bytes, forgets those that no program in use has. */
    void forgetUnused(Stream<Program> inUse, long budget) {
        long columns = (long) simulator.channels().size() + simulator.tracked().size();
        if (usable.size() * columns * simulator.grid().rows() * Double.BYTES > budget) {
            Set<Program.Initial> kept = inUse.flatMap(Program::leaves).collect(Collectors.toSet());
            usable.keySet().retainAll(kept);
            simulated.keySet().retainAll(kept);
        }
    }

    List<Response> simulate(List<Program.Initial> batch) {
        List<double[][]> inputs = batch.stream()
                .map(initial -> FollowUp.inputOf(initial, simulator))
                .toList();
        List<Response> responses = simulator.run(inputs);
        for (int index = 0; index < batch.size(); index++) {
            if (responses.get(index) instanceof Response.Usable(Trace outputs)) {
                simulated.put(batch.get(index), FollowUp.given(inputs.get(index), context.deviation(outputs)));
            }
        }
        return responses;
    }

    /** Simulates again what some programs need and only the journal knew. */
    void restore(List<Program> programs) {
        simulate(programs.stream()
                .flatMap(Program::leaves)
                .distinct()
                .filter(leaf -> !simulated.containsKey(leaf))
                .toList());
    }

    /** Empty if an initial test that once ran through has since failed, as in a system that does not repeat. */
    Optional<FollowUp> followUp(Program program) {
        return program.leaves().allMatch(simulated::containsKey)
                ? Optional.of(FollowUp.of(program, simulator, leaf -> Objects.requireNonNull(simulated.get(leaf))))
                : Optional.empty();
    }
}
