package org.tspec.audit.internal;

import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.tspec.core.result.Symptom;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.SampleMath;

/** The assumption that small signals scale: however small a change of the reference, the output follows it. */
final class DeadZoneCheck {
    /** Uneven, so that they do not all fall on the steps of a coarse resolution. */
    private static final double[] LEVELS = {0.137, 0.331, 0.5, 0.709, 0.883};

    /** Just under 1 % of the range. */
    private static final double SMALLEST = 0.0095;

    /** What a step of this share of the range does not overcome is no dead zone. */
    private static final double LARGEST = 0.25;

    private static final int BISECTIONS = 5;

    private final AuditContext context;
    private final LevelSurvey survey;

    /** How long a large step takes to come half way. */
    private final int rise;

    /** For how many rows a step must stay lost. */
    private int patience;

    /** A step is lost if the output moves by less than this share of it. */
    private double lostBelow;

    DeadZoneCheck(AuditContext context, LevelSurvey survey) {
        this.context = context;
        this.survey = survey;
        rise = Stream.of(0.25, 0.75)
                .map(share -> step(survey.at(share), (share < 0.5 ? 0.15 : -0.15) * context.span()))
                .mapToInt(step -> SampleMath.firstRow(step.shape(), value -> value > 0.5))
                .max()
                .orElseThrow();
    }

    /** In a dead band, a plant that integrates drifts to the edge, where the loop takes hold again. So a wider band may show only briefly. */
    void check() {

        check(SMALLEST, 6, 0.15);
        if (context.observations().stream()
                .noneMatch(seen -> seen.output().equals(context.output())
                        && (seen.symptom() == Symptom.DEAD_ZONE
                                || (seen.symptom() == Symptom.OSCILLATION && seen.size() > 0.03 * context.span())))) {
            check(2 * SMALLEST, 1.5, 0.12);
        }
    }

    /** An output that is quantised cannot follow less than its resolution, whatever its mean does. */
    static void checkResolution(AuditContext context) {
        VariedInput input = context.input();
        int lead = context.scale().lead();
        Response run = context.runner()
                .run(context.approach(input.at(0.3))
                        .ramp(input.name(), lead, lead + context.scale().hold() / 2, input.at(0.7)));
        double resolution = ResolutionEstimator.estimate(run.output(context.output()));
        if (resolution >= Thresholds.NOISE * context.span()) {
            double level = run.output(context.output())[lead] + resolution / 2;
            Response between = context.runner().run(context.approach(level));
            context.observations()
                    .add(new Observation(
                            Symptom.DEAD_ZONE,
                            context.output(),
                            resolution,
                            context.output() + " moves only in steps of "
                                    + context.words().size(context.output(), resolution)
                                    + ", so it cannot follow smaller changes of " + input.name(),
                            Evidence.of(between, lead, between.rows(), Prediction.of(level)),
                            Observation.Trait.RESOLUTION));
        }
    }

    private void check(double share, double rises, double moved) {
        lostBelow = moved;
        patience = Math.clamp(
                (long) (rises * rise),
                Math.min(3, context.scale().hold()),
                context.scale().hold());
        double size = share * context.span();
        DoubleStream zero = DoubleStream.of(0).filter(_ -> survey.covers(-size, size));
        List<StepResponse.Probe> probes = DoubleStream.concat(
                        DoubleStream.of(LEVELS).map(survey::at), zero)
                .boxed()
                .flatMap(level -> Stream.of(size, -size).map(step -> StepResponse.probe(context, level, step)))
                .toList();
        StepResponse.of(context, probes).stream()
                .filter(step -> isLost(step)
                        && !SettlingResult.of(step.run(), step.row(), context.input())
                                .tail()
                                .swings(2 * context.span()))
                .sorted(Comparator.comparingDouble(step -> Math.abs(step.level(context) - survey.at(0.5))))
                .limit(2)
                .forEach(this::measure);
    }

    private boolean isLost(StepResponse step) {
        return Math.abs(moved(step)) < lostBelow;
    }

    private double moved(StepResponse step) {
        return SampleMath.mean(step.shape(), patience * 2 / 3, patience);
    }

    /** Finds the largest step in its direction that is lost too. */
    private void measure(StepResponse smallest) {
        double level = smallest.level(context);
        double followed =
                context.input().clamp(level + Math.copySign(LARGEST * context.span(), smallest.size())) - level;
        if (!(moved(step(level, followed)) > 0.3)) {
            return;
        }
        StepResponse lost = smallest;
        for (int count = 0; count < BISECTIONS; count++) {
            StepResponse between = step(level, Math.copySign(Math.sqrt(lost.size() * followed), followed));
            lost = isLost(between) ? between : lost;
            followed = isLost(between) ? followed : between.size();
        }
        MessageFormatter words = context.words();
        String output = context.output();
        double size = lost.size() * (1 - Math.max(0, moved(lost)));
        Prediction expected =
                new Prediction(lost.size(), Prediction.of(lost.baseline()).terms());
        context.report(
                Symptom.DEAD_ZONE,
                output,
                size,
                output + " does not follow a step of " + context.input().name() + " by "
                        + words.size(output, lost.size())
                        + (lost.size() > 0 ? " up" : " down") + " from " + words.level(output, level) + ": after "
                        + words.time(patience) + " it has moved by "
                        + words.size(output, Numbers.rounded(lost.size() * Math.rint(100 * moved(lost)) / 100, 2)),
                Evidence.of(lost.run(), lost.row() + patience * 2 / 3, lost.row() + patience, expected));
    }

    private StepResponse step(double level, double size) {
        return StepResponse.of(context, List.of(StepResponse.probe(context, level, size)))
                .getFirst();
    }
}
