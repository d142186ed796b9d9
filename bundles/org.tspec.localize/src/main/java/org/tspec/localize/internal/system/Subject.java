package org.tspec.localize.internal.system;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tspec.assess.Replay;
import org.tspec.assess.Requirement;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Rewiring;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Trace;
import org.tspec.localize.Part;
import org.tspec.localize.SystemTask;

/**
 * A case with the marks of the unmutated system. Each requirement is a test; without any, the test is that the run
 * completes.
 *
 * @param trouble why the run was aborted
 */
public record Subject(SystemTask.Case origin, Replay replay, List<Mark> marks, Optional<String> trouble) {
    static Subject of(SystemTask.Case origin, Replay replay, Outcome outcome) {
        return new Subject(
                origin,
                replay,
                marks(replay, outcome),
                outcome instanceof Outcome.Aborted aborted
                        ? Optional.of(aborted.message().lines().findFirst().orElse(""))
                        : Optional.empty());
    }

    boolean completed() {
        return trouble.isEmpty();
    }

    static List<Mark> marks(Replay replay, Outcome outcome) {
        int tests = replay.subject().requirements().size();
        if (!(outcome instanceof Outcome.Completed(Trace outputs)) || hasNaN(outputs)) {
            return Collections.nCopies(Math.max(1, tests), Mark.LOST);
        }
        return tests == 0
                ? List.of(Mark.COMPLETED)
                : replay.judge(outputs).stream().map(Mark::of).toList();
    }

    private static boolean hasNaN(Trace outputs) {
        return outputs.names().stream()
                .anyMatch(name -> Arrays.stream(outputs.column(name)).anyMatch(Double::isNaN));
    }

    Simulator simulator() {
        return origin.test().setup().simulator();
    }

    double valueOf(Part.Parameter parameter) {
        return origin.values().getOrDefault(parameter.name(), parameter.declared());
    }

    /** The run with further values of parameters, and changed connections. */
    Stimulus stimulus(Map<String, Double> values, Map<String, Rewiring> rewirings) {
        var all = new HashMap<>(origin.test().setup().parameters());
        all.putAll(values);
        return new Stimulus(replay.inputs(), all, null, rewirings);
    }

    String testName(int test) {
        List<Requirement> requirements = origin.test().requirements();
        return origin.name()
                + (requirements.isEmpty() ? "" : ": " + requirements.get(test).name());
    }

    boolean fails() {
        return marks.stream().anyMatch(mark -> mark.verdict() == Verdict.FAILED);
    }

    double leastMargin() {
        return marks.stream()
                .filter(Mark::isDecided)
                .mapToDouble(Mark::margin)
                .min()
                .orElse(Double.NaN);
    }
}
