package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Trace;
import org.tspec.expression.monitor.Requirement;
import org.tspec.falsify.FalsifyDetails.Origin;

/** What the simulations have shown. It keeps the traces of the worst alone. */
final class EvaluationHistory {
    private static final int MOST_KEPT_CRASHES = 3;
    private static final int MOST_TIME_OUTS = 3;
    private static final int MOST_CRASHES_AT_THE_START = 20;

    private final List<RequirementObjective> quarries;
    private final List<EvaluatedPoint> crashed = new ArrayList<>();
    private @Nullable EvaluatedPoint undefined;
    private int simulations;
    private int crashes;
    private int timeOuts;

    EvaluationHistory(List<Requirement> requirements) {
        quarries = requirements.stream().map(RequirementObjective::new).toList();
    }

    /** Returns two scores for each requirement: its margin, then the distance of its triggers. */
    double[] enter(Origin origin, Stimulus stimulus, Outcome outcome) {
        var trial = new EvaluatedPoint(++simulations, origin, stimulus, outcome);
        double[] scores = new double[2 * quarries.size()];
        Arrays.fill(scores, Double.POSITIVE_INFINITY);
        switch (outcome) {
            case Outcome.Aborted aborted -> {
                timeOuts += aborted.cause() == Outcome.Cause.TIMED_OUT ? 1 : 0;
                if (++crashes <= MOST_KEPT_CRASHES) {
                    crashed.add(trial);
                }
            }
            case Outcome.Completed(Trace outputs) -> {
                if (undefined == null && hasNonFinite(outputs)) {
                    undefined = trial;
                }
                Trace trace = stimulus.inputs().with(outputs);
                for (int index = 0; index < quarries.size(); index++) {
                    RequirementObjective.Scores pair = quarries.get(index).judge(trial, trace);
                    scores[2 * index] = pair.margin();
                    scores[2 * index + 1] = pair.distance();
                }
            }
        }
        return scores;
    }

    private static boolean hasNonFinite(Trace trace) {
        return trace.names().stream()
                .anyMatch(name -> !Arrays.stream(trace.column(name)).allMatch(Double::isFinite));
    }

    /** The indices of the scores to lower: one for each requirement that is not violated yet. */
    List<Integer> openGoals() {
        return IntStream.range(0, quarries.size())
                .filter(index -> !quarries.get(index).isViolated())
                .mapToObj(index -> 2 * index + (quarries.get(index).hasMargin() ? 0 : 1))
                .toList();
    }

    /** Why it would only waste time to go on, if it would. */
    Optional<String> reasonToGiveUp() {
        if (timeOuts >= MOST_TIME_OUTS) {
            return Optional.of(timeOuts + " simulations timed out");
        }
        return crashes == simulations && crashes >= MOST_CRASHES_AT_THE_START
                ? Optional.of("no simulation was completed")
                : Optional.empty();
    }

    List<RequirementObjective> quarries() {
        return quarries;
    }

    int simulations() {
        return simulations;
    }

    int crashes() {
        return crashes;
    }

    /** The first simulations that were not completed. */
    List<EvaluatedPoint> crashed() {
        return crashed;
    }

    /** The first simulation with a NaN or an infinity in an output. */
    Optional<EvaluatedPoint> undefined() {
        return Optional.ofNullable(undefined);
    }
}
