package org.tspec.core.result;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Numbers;

/**
 * The details of a job that is a list of judged runs.
 *
 * @param requirements the names of the requirements that are declared on its system, whether it expects them or not;
 *     null if there is none
 */
public record CaseResults(List<CaseResult> cases, @Nullable List<String> requirements) implements JobDetails {
    public CaseResults {
        cases = List.copyOf(cases);
    }

    @Override
    public List<CaseResult> asCases() {
        return cases;
    }

    /** For several cases, how many have each verdict, and which has the least margin. */
    @Override
    public List<String> summary() {
        if (cases.size() < 2) {
            return List.of();
        }
        String worst = cases.stream()
                .filter(result -> result.margin().isPresent())
                .min(Comparator.comparingDouble(result -> result.margin().orElseThrow()))
                .map(result ->
                        "; worst margin " + Numbers.brief(result.margin().orElseThrow()) + " at " + result.name())
                .orElse("");
        return List.of(cases.size() + " cases: " + Verdict.tally(cases.stream().map(CaseResult::verdict)) + worst);
    }
}
