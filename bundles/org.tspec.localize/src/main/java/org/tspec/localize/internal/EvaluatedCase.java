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
import org.tspec.test.CasePlan;
import org.tspec.test.PreparedCase;
import org.tspec.test.TestCase;

/**
 * A case with its results on the unmutated system. Each requirement is a test; without any, the test is that the run
 * completes.
 *
 * @param startValues what the spec sets parameters to in it
 */
record EvaluatedCase(
        String name,
        Map<String, Double> startValues,
        TestCase test,
        PreparedCase prepared,
        List<TestOutcome> results,
        Optional<String> abortReason) {
    static EvaluatedCase of(String name, CasePlan plan, TestCase test, PreparedCase prepared, Outcome outcome) {
        return new EvaluatedCase(
                name,
                plan.setup().system().startValues(),
                test,
                prepared,
                judge(test, prepared, outcome),
                outcome instanceof Outcome.Aborted aborted
                        ? Optional.of(aborted.message().lines().findFirst().orElse(""))
                        : Optional.empty());
    }

    boolean completed() {
        return abortReason.isEmpty();
    }

    static List<TestOutcome> judge(TestCase test, PreparedCase prepared, Outcome outcome) {
        int tests = test.requirements().size();
        if (!(outcome instanceof Outcome.Completed(Trace outputs)) || hasNaN(outputs)) {
            return Collections.nCopies(Math.max(1, tests), TestOutcome.ABORTED);
        }
        return tests == 0
                ? List.of(TestOutcome.COMPLETED)
                : prepared.judge(outputs).stream().map(TestOutcome::of).toList();
    }

    private static boolean hasNaN(Trace outputs) {
        return outputs.names().stream()
                .anyMatch(output -> Arrays.stream(outputs.column(output)).anyMatch(Double::isNaN));
    }

    Simulator simulator() {
        return test.setup().simulator();
    }

    double valueOf(SystemElement.Parameter parameter) {
        return startValues.getOrDefault(parameter.name(), parameter.declared());
    }

    /** The run with further values of parameters, and changed connections. */
    Stimulus stimulus(Map<String, Double> values, Map<String, Rewiring> rewirings) {
        var all = new HashMap<>(test.setup().parameters());
        all.putAll(values);
        return new Stimulus(prepared.inputs(), all, null, rewirings);
    }

    String testName(int index) {
        List<Requirement> requirements = test.requirements();
        return name
                + (requirements.isEmpty() ? "" : ": " + requirements.get(index).name());
    }

    boolean fails() {
        return results.stream().anyMatch(result -> result.verdict() == Verdict.FAILED);
    }

    double leastMargin() {
        return results.stream()
                .filter(TestOutcome::isDecided)
                .mapToDouble(TestOutcome::margin)
                .min()
                .orElse(Double.NaN);
    }
}
