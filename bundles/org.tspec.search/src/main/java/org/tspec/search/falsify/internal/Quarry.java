package org.tspec.search.falsify.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tspec.assess.Monitor;
import org.tspec.assess.Requirement;
import org.tspec.core.expression.Expr;
import org.tspec.core.expression.Window;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.FalsifyDetails;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Trace;

/** One requirement, and the worst that the simulations so far have done to it. */
final class Quarry {
    /** What one trace shows, from worst to least. */
    enum Standing {
        VIOLATED,
        /** It was being violated when the run ended. A pass on other inputs cannot make up for that. */
        CUT_OFF,
        MET,
        /** Nothing was put to the test, as when a trigger never held. */
        IDLE;

        static Standing of(ExpectationResult result) {
            if (result.verdict() == Verdict.UNTESTED) {
                return marginOf(result) < 0 ? CUT_OFF : IDLE;
            }
            return result.verdict() == Verdict.PASSED ? MET : VIOLATED;
        }
    }

    /** The judgement on one simulation. */
    record Sighting(Trial trial, ExpectationResult result) {
        static final Comparator<Sighting> WORST_FIRST =
                Comparator.comparing(Sighting::standing).thenComparingDouble(Sighting::margin);

        Standing standing() {
            return Standing.of(result);
        }

        double margin() {
            return marginOf(result);
        }
    }

    private final Requirement requirement;
    private final List<Requirement> triggers;
    private final List<FalsifyDetails.Step> steps = new ArrayList<>();
    private long tested;
    private boolean hasMargin;
    private @Nullable Sighting worst;

    Quarry(Requirement requirement) {
        this.requirement = requirement;
        triggers = requirement.formula().flatten().stream()
                .filter(Expr.Whenever.class::isInstance)
                .map(part -> new Expr.Eventually(Window.REST_OF_RUN, ((Expr.Whenever) part).trigger()))
                .map(fires -> new Requirement("", "", fires))
                .toList();
    }

    private static double marginOf(ExpectationResult result) {
        return Objects.requireNonNullElse(result.robustness(), Double.POSITIVE_INFINITY);
    }

    /**
     * Two scores for a trace. A run that tests nothing has no margin worth lowering.
     *
     * @param distance how far the triggers are from holding, which leads the search until one run has tested it
     */
    record Scores(double margin, double distance) {
        static final Scores NONE = new Scores(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    Scores judge(Trial trial, Trace trace) {
        var sighting = new Sighting(trial, Monitor.judge(requirement, trace));
        if (worst == null || Sighting.WORST_FIRST.compare(sighting, worst) < 0) {
            worst = sighting;
        }
        if (sighting.result().verdict() == Verdict.UNTESTED) {
            return tested > 0 ? Scores.NONE : undecided(sighting, trace);
        }
        tested++;
        hasMargin = true;
        if (steps.isEmpty() || sighting.margin() < steps.getLast().robustness()) {
            steps.add(new FalsifyDetails.Step(
                    trial.number(), sighting.margin(), trial.origin().label()));
        }
        return new Scores(sighting.margin(), Double.POSITIVE_INFINITY);
    }

    /** A window that is longer than the run can never be passed, but its margin still leads to a violation. */
    private Scores undecided(Sighting sighting, Trace trace) {
        double distance = distance(trace);
        if (sighting.standing() == Standing.IDLE && (triggers.isEmpty() || distance < 0)) {
            hasMargin = true;
            return new Scores(sighting.margin(), distance);
        }
        return new Scores(Double.POSITIVE_INFINITY, distance);
    }

    private double distance(Trace trace) {
        return triggers.stream()
                .mapToDouble(fires -> -marginOf(Monitor.judge(fires, trace)))
                .max()
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** Whether a simulation has given a margin to lower. */
    boolean hasMargin() {
        return hasMargin;
    }

    boolean isViolated() {
        return worst != null && worst.standing() == Standing.VIOLATED;
    }

    /** Null until a simulation has been completed. */
    @Nullable
    Sighting worst() {
        return worst;
    }

    FalsifyDetails.Margins margins() {
        return new FalsifyDetails.Margins(requirement.name(), tested, List.copyOf(steps));
    }
}
