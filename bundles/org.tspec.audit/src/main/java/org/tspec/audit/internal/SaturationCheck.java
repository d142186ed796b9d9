package org.tspec.audit.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.core.result.Symptom;
import org.tspec.core.trace.SampleMath;

/** The assumption that saturation only slows the loop: a large step overshoots no more than small ones predict. */
final class SaturationCheck {
    /** Large steps, each from one share of the followed range to another. They leave room for an overshoot. Every second one is twice the one before, to the same end. */
    private static final double[][] STEPS = {
        {0.25, 0.5}, {0, 0.5}, {0.4, 0.8}, {0, 0.8}, {0.48, 0.95}, {0, 0.95}, {0.5, 1}, {0, 1}
    };

    /** A step saturates if it falls behind what small steps predict by this share of its size. */
    private static final double BEHIND = 0.1;

    /**
     * The overshoot that even a good anti-windup may add, as shares of the step: the least, the most, and the least where a longer
     * saturation adds nothing to it.
     */
    private static final double LEAST_ALLOWED = 0.06;

    private static final double MOST_ALLOWED = 0.12;
    private static final double ALLOWED_UNLESS_GROWING = 0.09;

    /** The share of a step from which the overshoot of that step alone shows windup. */
    private static final double CLEAR = 0.14;

    /** The same if many steps have it. */
    private static final double FAINT = 0.04;

    /** The same for a step over nearly all of the range, which saturates the longest. */
    private static final double CLEAR_IF_LARGEST = 0.08;

    /**
     * A large step against the small ones at its levels.
     *
     * @param end where the output comes to rest
     * @param passed its overshoot, and {@code predicted} that of the least damped small step, scaled
     * @param behind how far it lags even the slowest small step, as a share of its size
     */
    private record LargeStep(
            SettlingResult hold,
            double size,
            double end,
            double passed,
            int settling,
            double predicted,
            double behind,
            Prediction linear) {
        double noise() {
            return 3 * hold.tail().scatter();
        }
    }

    private final AuditContext context;
    private final LevelSurvey survey;
    private final SmallSignalRange small;
    private final List<StepResponse> smallSteps;
    private final SteadyStateCheck steady;

    /** The overshoot of the last step to each level, by that level and the direction. */
    private final Map<List<Double>, Double> overshoots = new HashMap<>();

    /** For each direction, a slight windup. It counts once another step shows one too. */
    private final Map<Double, Observation> slight = new HashMap<>();

    /** Overshoots that are beyond the prediction, but too little to count unless many steps have one. */
    private final List<Observation> faint = new ArrayList<>();

    private double overshoot;
    private int settling;

    /** {@code smallSteps} go up and down, at several levels. */
    SaturationCheck(AuditContext context, LevelSurvey survey, SmallSignalRange small, List<StepResponse> smallSteps) {
        this.context = context;
        this.survey = survey;
        this.small = small;
        // A loop is often the least damped at an end of its range.
        this.smallSteps = Stream.concat(
                        smallSteps.stream(),
                        StepResponse.of(
                                context,
                                List.of(
                                        StepResponse.probe(context, survey.at(0), small.clear()),
                                        StepResponse.probe(context, survey.at(1), -small.clear())))
                                .stream())
                .toList();
        steady = new SteadyStateCheck(context);
    }

    /** The largest overshoot of any step, as a share of it. */
    double overshoot() {
        return overshoot;
    }

    /** The longest that a large step took to settle. */
    int settling() {
        return settling;
    }

    /** Returns the runs of the large steps. */
    List<Response> check() {
        var runs = new ArrayList<Response>();
        TimeScale scale = context.scale();
        String input = context.input().name();
        List<Schedule> schedules = Stream.of(STEPS)
                .flatMap(step -> Stream.of(step, new double[] {1 - step[0], 1 - step[1]}))
                .map(step -> context.approach(survey.at(step[0]))
                        .step(input, scale.lead(), survey.at(step[1]))
                        .lasting(scale.lead() + scale.traverse()))
                .toList();
        for (SettlingResult hold : steady.settle(schedules, scale.lead())) {
            runs.add(hold.run());
            Schedule fresh = context.approach(hold.run().schedule().level(input));
            if (steady.restsAsBefore(hold, fresh, survey.uncertainty()) || steady.isUnsettled(hold)) {
                judge(SettlingResult.of(hold.run(), hold.since(), context.input()));
            }
        }
        if (faint.size() >= STEPS.length * 3 / 4) {
            context.observations().addAll(faint);
        }
        checkAbruptStarts();
        return runs;
    }

    /** The large steps end at few levels. A start at once at each of the others may lose the loop there. */
    private void checkAbruptStarts() {
        List<Double> levels =
                survey.usable().stream().map(SettlingResult::level).toList();
        int rows = Math.min(
                context.scale().lead() + context.scale().hold(), context.scale().longest());
        List<Schedule> starts = IntStream.iterate(1, index -> index < levels.size(), index -> index + 2)
                .mapToObj(index -> context.startAt(context.input().initial(), rows)
                        .step(context.input().name(), 2, levels.get(index)))
                .toList();
        for (SettlingResult hold : steady.settle(starts, 2)) {
            var _ = steady.restsAsBefore(
                    hold,
                    context.approach(hold.run().schedule().level(context.input().name())),
                    survey.uncertainty());
        }
    }

    private void judge(SettlingResult hold) {
        double[] actual = context.smoothed(hold.run(), context.output(), hold.since());
        double from = hold.run().schedule().samples(context.input().name(), () -> actual)[hold.since() - 1];
        double end = hold.isAtRest() && !steady.isUnsettled(hold) ? hold.tail().last() : hold.level();
        double size = hold.level() - from;
        List<StepResponse> models = smallSteps.stream()
                .filter(step -> Double.isFinite(step.end()) && step.size() * size > 0)
                .filter(step ->
                        Math.abs(step.level(context) - (from + size / 2)) <= Math.abs(size) / 2 + 0.15 * context.span())
                .toList();
        boolean rested = Math.abs(actual[0] - from) < 0.1 * Math.abs(size) + survey.uncertainty();
        if (models.isEmpty() || !rested) {
            return;
        }
        StepResponse model = Collections.max(models, Comparator.comparingDouble(SaturationCheck::overshootOf));
        double[] shape = SampleMath.of(actual.length, row -> (actual[row] - actual[0]) / size);
        double factor = size / model.size();
        var step = new LargeStep(
                hold,
                size,
                end,
                SampleMath.highest(Math.signum(size), actual) - Math.signum(size) * end,
                SampleMath.settlingRow(
                        actual,
                        end,
                        Thresholds.ERROR * context.span() + 3 * hold.tail().scatter()),
                Math.max(0, overshootOf(model) + small.floor() / Math.abs(model.size()) / 2) * Math.abs(size),
                models.stream()
                        .mapToDouble(one -> SampleMath.highest(1, SampleMath.minus(one.shape(), shape)))
                        .min()
                        .orElseThrow(),
                Prediction.of(actual[0]).plus(factor, model.run(), 0).plus(-factor, model.baseline(), 0));
        overshoot = Math.max(overshoot, Math.max(step.passed(), step.predicted()) / Math.abs(size));
        settling = Math.max(settling, step.settling());
        Double ofHalf = overshoots.put(List.of(hold.level(), Math.signum(size)), step.passed());
        if (step.behind() > BEHIND) {
            report(step, ofHalf != null && step.passed() > 1.25 * ofHalf);
        }
    }

    /** {@code grows} says whether it overshoots more than half the step does. */
    private void report(LargeStep step, boolean grows) {
        MessageFormatter words = context.words();
        String output = context.output();
        Response run = step.hold().run();
        String situation = words.situation(run.schedule()) + ", " + output;
        int to = Math.min(
                run.rows(),
                step.hold().since() + step.settling() + context.scale().hold());
        double size = Math.abs(step.size());
        double sign = Math.signum(step.size());
        double excess = step.passed() - step.predicted();
        double share = grows
                ? Math.clamp(2 * step.predicted() / size, LEAST_ALLOWED, MOST_ALLOWED)
                : Math.max(ALLOWED_UNLESS_GROWING, Math.min(2 * step.predicted() / size, CLEAR));
        var seen = new Observation(
                Symptom.WINDUP,
                output,
                excess,
                situation + " overshoots by " + words.size(output, step.passed()) + ", where small steps predict "
                        + words.size(
                                output,
                                step.predicted() < Thresholds.NEGLIGIBLE * context.span() ? 0 : step.predicted()),
                new Evidence(
                        run,
                        step.hold().since(),
                        to,
                        step.linear(),
                        Prediction.of(step.end() + sign * step.predicted()),
                        (int) sign),
                Observation.Trait.NONE);
        double beyond = excess - step.noise() > Thresholds.ERROR * context.span() ? (excess - step.noise()) / size : 0;
        if (beyond > FAINT) {
            faint.add(seen);
        }
        if (beyond <= share) {
            context.report(
                    Symptom.SATURATION,
                    output,
                    step.behind() * size,
                    situation + " is up to " + words.size(output, step.behind() * size)
                            + " behind what small steps predict",
                    Evidence.of(run, step.hold().since(), to, step.linear()));
        } else if (slight.put(sign, seen) != null
                || beyond > (size > 1.8 * survey.followed().halfWidth() ? CLEAR_IF_LARGEST : CLEAR)) {
            context.observations().add(seen);
        }
    }

    private static double overshootOf(StepResponse step) {
        return SampleMath.highest(1, step.shape()) - step.end();
    }
}
