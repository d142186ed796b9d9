package org.tspec.game;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.JobDetails;
import org.tspec.core.result.ResultItem;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Numbers;
import org.tspec.game.internal.GamePhrases;

/** What a {@code play} found: a case for each run of its merge. */
public record PlayDetails(
        List<Case> cases,
        MergeDetails.@Nullable Board board,
        @Nullable List<String> requirements,
        List<GamePlayer> players)
        implements JobDetails {
    /**
     * One co-simulation. The first five components are those of a {@link CaseResult}.
     *
     * @param scenarios those that it covered: all of its run's, or none
     * @param objective what it achieved
     * @param steps for each sample of the trace, who moved how; empty for most samples
     */
    public record Case(
            String name,
            Verdict verdict,
            @Nullable String message,
            @Nullable String trace,
            List<ExpectationResult> expectations,
            List<String> scenarios,
            @Nullable Double objective,
            @Nullable Double guaranteed,
            @Nullable Breach breach,
            List<String> steps)
            implements ResultItem.Replayable {
        @Override
        public String measure() {
            return objective == null ? "" : "objective " + Numbers.brief(objective);
        }
    }

    /**
     * A move of the subject that the game does not allow.
     *
     * @param time of the tick that saw it, in seconds
     * @param position the game's variables before it
     * @param observed the observed variables after it
     */
    public record Breach(String assumption, double time, Map<String, Integer> position, Map<String, Double> observed) {}

    @Override
    public List<CaseResult> asCases() {
        return cases.stream()
                .map(each ->
                        new CaseResult(each.name(), each.verdict(), each.message(), each.trace(), each.expectations()))
                .toList();
    }

    @Override
    public List<String> summary() {
        return cases.stream()
                .filter(each -> !each.scenarios().isEmpty())
                .map(each -> "covered " + GamePhrases.all(each.scenarios())
                        + (each.objective() == null ? "" : ", achieving " + Numbers.exact(each.objective()))
                        + (each.guaranteed() == null
                                ? ""
                                : " (" + Numbers.exact(each.guaranteed()) + " is guaranteed)"))
                .toList();
    }
}
