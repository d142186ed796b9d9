package org.tspec.search.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Verdict;
import org.tspec.search.SearchConfiguration;

/** The verdict of a search that ran to its end. A failed simulation counts as it does in a {@code falsify}. */
final class SearchVerdict {
    /** Fewer tests say too little about a system. */
    private static final int LEAST_JUDGED = 10;

    private final SearchConfiguration plan;
    private final ProbedSettings tuning;
    private final SearchLog logbook;
    private final LoopCheck check;

    /** Why the search cannot show that the relations hold. */
    private final List<String> doubts = new ArrayList<>();

    SearchVerdict(
            SearchConfiguration plan, ProbedSettings tuning, SearchLog logbook, LoopCheck check, boolean hasBaseline) {
        this.plan = plan;
        this.tuning = tuning;
        this.logbook = logbook;
        this.check = check;
        check.unrepeated().ifPresent(doubts::add);
        doubts.addAll(check.unfollowed());
        if (tuning.bench().meter().wasMisled()) {
            doubts.add("snapshots were seen to be wrong; run again with snapshots = false");
        }
        if (doubts.isEmpty() && !hasTooManyCrashes()) {
            checkExtent(hasBaseline);
        }
    }

    private void checkExtent(boolean hasBaseline) {
        long judged = logbook.tracking().judged();
        long trivial = logbook.tracking().count(Tracking.TRIVIAL);
        // Programs that repeat a test count: a small grammar over a few patterns may have no more tests to give.
        if (judged + trivial + logbook.repeated() < LEAST_JUDGED) {
            doubts.add("only " + judged + " of the " + LEAST_JUDGED + " tests that a search needs could be judged; "
                    + (logbook.outOfRange() > 0 ? "lower amplitude, or " : "") + "raise "
                    + (plan.limits().simulations().isPresent() ? "budget" : "population or generations"));
        } else if (judged < Math.min(LEAST_JUDGED, trivial)) {
            doubts.add("only " + judged + " of " + (judged + trivial)
                    + " tests had a control error within errorThreshold; raise that, or lower amplitude");
        } else if (!logbook.watches().isEmpty() && tuning.probes().exceedThreshold()) {
            doubts.add("even the initial tests have a control error above errorThreshold, so only smaller inputs were"
                    + " judged; raise that, or lower amplitude");
        }
        if (plan.study().baseline() && !hasBaseline) {
            doubts.add("there is no baseline, as no random program could be evaluated"
                    + (plan.limits().simulations().isPresent() ? " within the budget; raise it" : ""));
        }
    }

    private boolean hasTooManyCrashes() {
        return logbook.crashes() > plan.limits().allowedCrashes();
    }

    /** In a system that does not repeat, a falsification may be chance. A runaway is not. */
    private boolean isChance() {
        return check.unrepeated().isPresent() && logbook.tracking().count(Tracking.RUNAWAY) == 0;
    }

    List<ExpectationResult> results() {
        return logbook.watches().stream().map(this::result).toList();
    }

    private ExpectationResult result(RequirementTracker watch) {
        if (isChance()) {
            return watch.unjudged(Verdict.UNTESTED, "the relations need a system that repeats");
        }
        if (hasTooManyCrashes()) {
            return watch.resultShortOfPass(Verdict.UNTESTED, "it could not be judged on the simulations that failed");
        }
        return doubts.isEmpty()
                ? watch.result()
                : watch.resultShortOfPass(
                        Verdict.UNTESTED,
                        "no test broke it, but the search cannot show that it holds: "
                                + doubts.getFirst().replaceFirst("[:;].*", ""));
    }

    Verdict verdict() {
        Verdict judged = Verdict.worst(Stream.concat(
                Stream.of(doubts.isEmpty() ? Verdict.COMPLETED : Verdict.UNTESTED),
                results().stream().map(ExpectationResult::verdict)));
        if (!hasTooManyCrashes()) {
            return judged;
        }
        return judged == Verdict.FAILED || logbook.sawNotFinite() ? Verdict.FAILED : Verdict.ERROR;
    }

    /** The reasons for the verdict, beyond those of the expectations. */
    List<String> remarks() {
        var remarks = new ArrayList<String>();
        if (hasTooManyCrashes()) {
            remarks.add("fix the model, or narrow the ranges of the inputs to where it is valid");
        }
        remarks.addAll(doubts);
        return remarks;
    }
}
