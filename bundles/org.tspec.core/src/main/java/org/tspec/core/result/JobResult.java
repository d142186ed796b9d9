package org.tspec.core.result;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.SourcePosition;
import org.tspec.core.simulation.Ports;

/**
 * A job and what it found.
 *
 * @param kind the keyword that declared it
 * @param ports the signals of its system, if it has one
 * @param elapsed wall time, which results.json leaves out, so that it repeats exactly
 */
public record JobResult(
        String name,
        String kind,
        SourcePosition position,
        @Nullable Ports ports,
        JobDefinition definition,
        Findings findings,
        Duration elapsed) {
    private static final Comparator<ExpectationResult> WORST_FIRST = Comparator.comparing(ExpectationResult::verdict)
            .reversed()
            .thenComparing(ExpectationResult::robustness, Comparator.nullsLast(Comparator.naturalOrder()));

    /**
     * The cases as a test framework counts them. A search is one case, however many inputs it shows. A job that is
     * worse than all its cases is one more.
     */
    public List<CaseResult> testCases() {
        List<CaseResult> cases = findings.cases(name);
        if (findings.details().isOneTest()) {
            // The first case to fail an expectation is not always the worst for it.
            var worst = new LinkedHashMap<List<Object>, ExpectationResult>();
            cases.stream()
                    .flatMap(result -> result.expectations().stream())
                    .forEach(result -> worst.merge(
                            List.of(result.name(), result.formula()), result, BinaryOperator.minBy(WORST_FIRST)));
            return List.of(new CaseResult(
                    name,
                    findings.verdict(),
                    findings.message(),
                    cases.getFirst().trace(),
                    List.copyOf(worst.values())));
        }
        if (findings.verdict().compareTo(Verdict.worst(cases.stream().map(CaseResult::verdict))) <= 0) {
            return cases;
        }
        var more = new ArrayList<>(cases);
        more.add(new CaseResult(name, findings.verdict(), findings.message(), null, List.of()));
        return more;
    }
}
