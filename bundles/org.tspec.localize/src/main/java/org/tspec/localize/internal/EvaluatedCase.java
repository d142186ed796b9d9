package org.tspec.localize.internal;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Rewiring;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Trace;
import org.tspec.expression.monitor.Requirement;
import org.tspec.localize.SystemElement;
import org.tspec.localize.SystemTask;
import org.tspec.test.PreparedCase;

/**
 * A case with the marks of the unmutated system. Each requirement is a test; without any, the test is that the run
 * completes.
 *
 * @param trouble why the run was aborted
 */
public record EvaluatedCase(
        SystemTask.Case origin, PreparedCase replay, List<TestOutcome> marks, Optional<String> trouble) {
    static EvaluatedCase of(SystemTask.Case origin, PreparedCase replay, Outcome outcome) {
        return new EvaluatedCase(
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

    static List<TestOutcome> marks(PreparedCase replay, Outcome outcome) {
        int tests = replay.subject().requirements().size();
        if (!(outcome instanceof Outcome.Completed(Trace outputs)) || hasNaN(outputs)) {
            return Collections.nCopies(Math.max(1, tests), TestOutcome.LOST);
        }
        return tests == 0
                ? List.of(TestOutcome.COMPLETED)
                : replay.judge(outputs).stream().map(TestOutcome::of).toList();
    }

    private static boolean hasNaN(Trace outputs) {
        return outputs.names().stream()
                .anyMatch(name -> Arrays.stream(outputs.column(name)).anyMatch(Double::isNaN));
    }

    Simulator simulator() {
        return origin.test().setup().simulator();
    }

    double valueOf(SystemElement.Parameter parameter) {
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
                .filter(TestOutcome::isDecided)
                .mapToDouble(TestOutcome::margin)
                .min()
                .orElse(Double.NaN);
    }
}
