package org.tspec.localize.internal;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Experiment;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Rewiring;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Trace;
import org.tspec.localize.SystemElement;
import org.tspec.test.CasePlan;
import org.tspec.test.PreparedCase;

/**
 * A case with its results on the unmutated system. Each requirement is a test; without any, the test is that the run
 * completes.
 *
 * @param index its place among the cases of its source
 * @param startValues what the spec sets parameters to in it
 */
record EvaluatedCase(
        String name,
        int index,
        Map<String, Double> startValues,
        PreparedCase prepared,
        List<TestOutcome> results,
        @Nullable String abortReason) {
    /** The simulation that evaluates a case. */
    static Experiment<EvaluatedCase> evaluation(String name, int index, CasePlan plan, PreparedCase prepared) {
        Map<String, Double> startValues = plan.setup().system().startValues();
        return new Experiment<>(prepared::stimulus, (_, outcome) -> {
            String reason = outcome instanceof Outcome.Aborted aborted
                    ? aborted.message().lines().findFirst().orElse("")
                    : null;
            return new EvaluatedCase(name, index, startValues, prepared, judge(prepared, outcome), reason);
        });
    }

    private static List<TestOutcome> judge(PreparedCase prepared, Outcome outcome) {
        int tests = prepared.subject().requirements().size();
        if (!(outcome instanceof Outcome.Completed(Trace outputs)) || hasNaN(outputs)) {
            return Collections.nCopies(Math.max(1, tests), TestOutcome.ABORTED);
        }
        return tests == 0
                ? List.of(TestOutcome.COMPLETED)
                : prepared.judge(outputs).stream().map(TestOutcome::of).toList();
    }

    private static boolean hasNaN(Trace outputs) {
        return outputs.names().stream()
                .map(outputs::column)
                .flatMapToDouble(Arrays::stream)
                .anyMatch(Double::isNaN);
    }

    /** A mutant's results in the decided tests. One that cannot start, crashes or hangs has none, unless the original is no better. */
    List<TestOutcome> judgeMutant(Outcome outcome) {
        return completed() && outcome instanceof Outcome.Aborted aborted && aborted.rows() == 0
                ? List.of()
                : decided().mapToObj(judge(prepared, outcome)::get).toList();
    }

    /** The indices of the results that count as tests. */
    IntStream decided() {
        return IntStream.range(0, results.size())
                .filter(test -> results.get(test).isDecided());
    }

    boolean completed() {
        return abortReason == null;
    }

    Simulator simulator() {
        return prepared.subject().setup().simulator();
    }

    Grid grid() {
        return prepared.inputs().grid();
    }

    double valueOf(SystemElement.Parameter parameter) {
        return startValues.getOrDefault(parameter.name(), parameter.declared());
    }

    /** The run with further values of parameters, and changed connections. */
    Stimulus stimulus(Map<String, Double> values, Map<String, Rewiring> rewirings) {
        var all = new HashMap<>(prepared.subject().setup().parameters());
        all.putAll(values);
        return new Stimulus(prepared.inputs(), all, prepared.subject().setup().sequence(), rewirings);
    }

    boolean fails() {
        return results.stream().anyMatch(result -> result.verdict() == Verdict.FAILED);
    }

    double leastMargin() {
        return decided().mapToDouble(test -> results.get(test).margin()).min().orElse(Double.NaN);
    }
}
