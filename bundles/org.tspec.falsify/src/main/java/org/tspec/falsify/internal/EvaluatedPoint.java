package org.tspec.falsify.internal;

import java.util.List;
import java.util.Map;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Verdict;
import org.tspec.expression.monitor.Monitor;
import org.tspec.expression.monitor.Requirement;
import org.tspec.test.CaseRun;

/**
 * A point after its simulation. Nobody writes to the array.
 *
 * @param parameters the varied ones, by name
 * @param results one for each requirement; none if it was not completed
 */
@SuppressWarnings("ArrayRecordComponent") // Two are equal only if they are of the same simulation.
record EvaluatedPoint(double[] point, Map<String, Double> parameters, CaseRun run, List<ExpectationResult> results) {
    static EvaluatedPoint of(double[] point, Map<String, Double> parameters, CaseRun run) {
        List<ExpectationResult> results = run.failure() != null
                ? List.of()
                : run.testCase().requirements().stream()
                        .map(each -> Monitor.judge(each, run.withPeers()))
                        .toList();
        return new EvaluatedPoint(point, parameters, run, results);
    }

    List<Requirement> requirements() {
        return run.testCase().requirements();
    }

    /** Whether it violates each of some requirements, given by their places. */
    boolean violates(List<Integer> places) {
        return run.failure() == null
                && places.stream().allMatch(place -> results.get(place).verdict() == Verdict.FAILED);
    }
}
