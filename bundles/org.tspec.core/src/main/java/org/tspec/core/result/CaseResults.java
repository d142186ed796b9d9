package org.tspec.core.result;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The details of a job that is a list of judged runs.
 *
 * @param requirements the names of the requirements that are declared on its system, whether it expects them or not;
 *     null if there is none
 * @param passRate null unless the cases are the samples of a Monte Carlo test
 */
public record CaseResults(
        List<CaseResult> cases,
        @Nullable List<String> requirements,
        @Nullable PassRate passRate) implements JobDetails {
    public CaseResults {
        cases = List.copyOf(cases);
    }

    public CaseResults(List<CaseResult> cases, @Nullable List<String> requirements) {
        this(cases, requirements, null);
    }

    /** Where only a share of the samples must pass, no single one decides. */
    @Override
    public boolean isOneTest() {
        return passRate != null && passRate.required() != null;
    }

    @Override
    public List<CaseResult> asCases() {
        return cases;
    }

    /** For several cases, how many have each verdict, and which has the least margin. */
    @Override
    public List<String> summary() {
        List<String> statistics = passRate == null ? List.of() : passRate.summary();
        if (cases.size() < 2) {
            return statistics;
        }
        String worst = cases.stream()
                .flatMap(result -> result.expectations().stream()
                        .filter(expectation -> expectation.robustness() != null && !isMetEquality(expectation))
                        .map(expectation -> Map.entry(result.name(), expectation)))
                .min(Comparator.comparingDouble(
                        entry -> Objects.requireNonNull(entry.getValue().robustness())))
                .flatMap(entry -> entry.getValue()
                        .marginText()
                        .map(margin -> "; worst margin " + margin + " at " + entry.getKey()))
                .orElse("");
        String tally = cases.size() + " cases: " + Verdict.tally(cases.stream().map(CaseResult::verdict));
        return Stream.concat(Stream.of(tally + worst), statistics.stream()).toList();
    }

    /** Its robustness is 0 by definition, which says nothing about how near it came to failing. */
    private static boolean isMetEquality(ExpectationResult expectation) {
        return expectation.verdict() != Verdict.FAILED
                && Objects.requireNonNull(expectation.robustness()) == 0
                && expectation.formula().contains("==");
    }
}
