package org.tspec.audit.internal;

import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.tspec.core.result.Symptom;

/**
 * The assumption that the loop is odd: a small step down mirrors one up. A limit of the actuator or a curved plant breaks
 * that too, but ever less on smaller steps. So a difference counts only if it stays when the steps are halved.
 */
record SymmetryCheck(AuditContext context, LevelSurvey survey, SmallSignalRange small) {
    /** A step, as a share of the range, and the share of it by which a limit holds it back. */
    private static final double SMALL = 0.025;

    private static final double LIMITED = 0.35;

    void check() {
        if (DoubleStream.of(0.5, 0.25, 0.75)
                .map(survey::at)
                .noneMatch(level -> report(level, staysWhenHalved(level)))) {
            var _ = report(survey.at(0.5), limitedOneWay(survey.at(0.5)));
        }
    }

    private Optional<List<StepResponse>> staysWhenHalved(double level) {
        double size = Math.min(small.largest(), 2 * small.smallest());
        List<StepResponse> whole = pair(level, size);
        double share = distance(whole);
        if (!(share > small.tolerance(size))) {
            return Optional.empty();
        }
        List<StepResponse> half = pair(level, size / 2);
        boolean stays = distance(half) > 0.75 * share
                && IntStream.range(0, 2)
                        .allMatch(index ->
                                whole.get(index).distance(half.get(index)) <= share / 2 + 2 * small.floor() / size);
        return stays ? small.enlarged(size, share, step -> pair(level, step)) : Optional.empty();
    }

    /** In the middle of the range, a limit that holds back even small steps, and in one direction only, is no design unless it is the actuator's. */
    private Optional<List<StepResponse>> limitedOneWay(double level) {
        double size = SMALL * context.span();
        List<StepResponse> steps = pair(level, size);
        if (!(distance(steps) > LIMITED + small.floor() / size)) {
            return Optional.empty();
        }
        List<StepResponse> larger = pair(level, 2 * size);
        boolean oneWay = distance(larger) > 1.7 * LIMITED
                && larger.stream().noneMatch(step -> context.showsActuatorAtLimit(step.run(), step.row()))
                && IntStream.range(0, 2).anyMatch(index -> steps.get(index).distance(larger.get(index)) < LIMITED / 2);
        return oneWay ? Optional.of(larger) : Optional.empty();
    }

    private static double distance(List<StepResponse> pair) {
        return pair.isEmpty() ? 0 : pair.getFirst().distance(pair.getLast());
    }

    private boolean report(double level, Optional<List<StepResponse>> shown) {
        shown.ifPresent(steps -> {
            StepResponse up = steps.getFirst();
            StepResponse down = steps.getLast();
            MessageFormatter words = context.words();
            String output = context.output();
            double difference = up.distance(down) * up.size();
            context.report(
                    Symptom.ASYMMETRY,
                    output,
                    difference,
                    "from " + words.level(output, level) + ", " + output + " answers a step of "
                            + words.size(output, up.size()) + " down differently from the same step up, by up to "
                            + words.size(output, difference),
                    down.against(up));
        });
        return shown.isPresent();
    }

    private List<StepResponse> pair(double level, double size) {
        return survey.covers(level - size, level + size)
                ? StepResponse.of(
                        context,
                        List.of(StepResponse.probe(context, level, size), StepResponse.probe(context, level, -size)))
                : List.of();
    }
}
