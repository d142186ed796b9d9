package org.tspec.game;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.JobDetails;
import org.tspec.core.result.ReplayBoard;
import org.tspec.core.result.ResultItem;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Numbers;
import org.tspec.game.internal.GamePhrases;

/**
 * What a {@code merge} found.
 *
 * @param realizable whether the runs are sure to cover every scenario
 * @param positions those that can be reached, not counting which scenarios were
 * @param moves the edges between them
 * @param objective as the spec spells it
 * @param guaranteed the best objective that the testers can force, in the worst run; empty if there is no bound or merge
 * @param filterSize the nodes of the auxiliary graphs that the filters hold
 * @param leastRuns with a split, a number of runs below which none covers the scenarios
 * @param fewest with a split, whether its runs are known to be the fewest
 * @param graphs the small auxiliary graphs, in Graphviz's language
 */
public record MergeDetails(
        boolean realizable,
        int positions,
        int moves,
        @Nullable String objective,
        Optional<Double> guaranteed,
        int filterSize,
        @Nullable Integer leastRuns,
        @Nullable Boolean fewest,
        List<String> warnings,
        Contracts contracts,
        List<Coverage> coverage,
        List<Run> runs,
        List<CounterPlay> counterPlays,
        @Nullable Board board,
        List<Drawing> graphs,
        List<GamePlayer> players)
        implements JobDetails {

    private static final int MAX_LISTED_RUNS = 12;

    /** The contract of each scenario, and their strong merge. */
    public record Contracts(List<Contract> units, Contract merged) {}

    /** If all that it assumes holds, so does all that it guarantees. */
    public record Contract(String name, List<String> assumes, List<String> guarantees) {}

    /** The names of the runs that covered a scenario. */
    public record Coverage(String scenario, List<String> runs) implements ResultItem {
        @Override
        public String name() {
            return scenario;
        }
    }

    /**
     * One test execution.
     *
     * @param objective what it achieved
     * @param guaranteed what the testers can force with its scenarios
     * @param steps for each sample of the trace, who moved how
     */
    public record Run(
            String name,
            Verdict verdict,
            @Nullable String message,
            String subject,
            List<String> scenarios,
            Optional<Double> objective,
            Optional<Double> guaranteed,
            int turns,
            String trace,
            List<String> steps)
            implements ResultItem.Replayable {
        @Override
        public String measure() {
            return objective.map(value -> "objective " + Numbers.brief(value)).orElse("");
        }
    }

    /** A play in which the subject wins, for scenarios that conflict. */
    public record CounterPlay(String name, String message, List<String> scenarios, String trace, List<String> steps)
            implements ResultItem.Replayable {}

    /** A grid from the first to the second number of {@code columns}, and of {@code rows}. */
    public record Board(List<Long> columns, List<Long> rows, List<Piece> pieces) implements ReplayBoard {}

    /** The columns of a trace that say where a piece stands. */
    public record Piece(String name, String x, String y) implements ReplayBoard.Token {}

    /** The auxiliary graph of some scenarios. */
    public record Drawing(List<String> scenarios, String dot) {}

    /** An impossible merge has no cases, so that the job as a whole is the one that fails. */
    @Override
    public List<CaseResult> asCases() {
        return realizable
                ? runs.stream()
                        .map(run -> new CaseResult(run.name(), run.verdict(), run.message(), run.trace(), List.of()))
                        .toList()
                : List.of();
    }

    /** Graphviz draws each graph of a file that has several. */
    @Override
    public Map<String, String> attachments() {
        return graphs.isEmpty()
                ? Map.of()
                : Map.of(".dot", graphs.stream().map(Drawing::dot).collect(Collectors.joining()));
    }

    @Override
    public List<Group> groups() {
        return List.of(
                new Group("coverage", coverage), new Group("runs", runs), new Group("counterPlays", counterPlays));
    }

    @Override
    public List<String> summary() {
        var lines = new ArrayList<String>();
        lines.add(GamePhrases.count(positions, "position") + ", " + (realizable ? "realizable" : "unrealizable")
                + guaranteed
                        .map(value -> "; " + objective + ": " + Numbers.exact(value) + " is guaranteed")
                        .orElse(""));
        if (fewest != null && realizable) {
            lines.add(GamePhrases.count(
                            runs.stream().map(Run::scenarios).distinct().count(), "run") + " for "
                    + GamePhrases.count(coverage.size(), "scenario")
                    + (fewest
                            ? ", which is the fewest"
                            : ", which is an upper bound; the fewest is at least " + leastRuns));
        }
        runs.stream()
                .limit(MAX_LISTED_RUNS)
                .forEach(run -> lines.add(run.name() + " (" + run.subject() + "): "
                        + GamePhrases.all(run.scenarios())
                        + (run.verdict() == Verdict.PASSED ? " in " : " unfinished after ")
                        + GamePhrases.count(run.turns(), "turn")
                        + run.objective()
                                .map(value -> ", achieving " + Numbers.exact(value))
                                .orElse("")));
        if (runs.size() > MAX_LISTED_RUNS) {
            lines.add("and " + GamePhrases.count(runs.size() - MAX_LISTED_RUNS, "more run"));
        }
        warnings.forEach(warning -> lines.add("warning: " + warning));
        return lines;
    }
}
