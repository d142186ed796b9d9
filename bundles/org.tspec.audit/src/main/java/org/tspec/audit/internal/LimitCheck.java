package org.tspec.audit.internal;

import java.util.List;
import java.util.stream.DoubleStream;
import org.tspec.core.result.Symptom;
import org.tspec.core.simulation.Interval;
import org.tspec.core.trace.SampleMath;

/** The assumption that a stay at the actuator's limit leaves nothing behind, however long it lasts. */
record LimitCheck(AuditContext context, LevelSurvey survey, SmallSignalRange small) {
    /** {@code runs} are large steps, in which an actuator shows its limits. */
    void check(List<Response> runs) {
        String input = context.input().name();
        for (SettlingResult limit : survey.limits()) {
            double back = survey.at(limit.error() < 0 ? 0.6 : 0.4);
            compareStays(context.startAt(limit.run().schedule().level(input), 1), input, back);
            checkRelease(limit, back);
            requireActuatorAtLimit(limit, runs);
        }
        for (VariedInput disturbance : context.disturbances()) {
            for (int side = 0; side <= 1; side++) {
                for (double share : List.of(0.1, 0.9)) {
                    Schedule strained =
                            context.startAt(survey.at(share), 1).step(disturbance.name(), 2, disturbance.at(side));
                    if (disturbance.at(side) != disturbance.operating()) {
                        compareStays(strained, disturbance.name(), disturbance.operating());
                    }
                }
            }
        }
    }

    /**
     * The output must leave a limit about as soon as it leaves a level just short of that. A filter on the reference adds its way
     * from there, which a start from a level further in shows.
     */
    private void checkRelease(SettlingResult limit, double back) {
        TimeScale scale = context.scale();
        String input = context.input().name();
        String output = context.output();
        double far = limit.run().schedule().level(input);
        double last = survey.at(limit.error() < 0 ? 0.95 : 0.05);
        double inner = survey.at(limit.error() < 0 ? 0.8 : 0.2);
        double middle = (inner + back) / 2;
        int stay = Math.min(scale.lead() + scale.traverse(), scale.longest() / 2);
        int rows = Math.min(stay + 2 * scale.traverse(), scale.longest());
        List<Response> runs = context.runner()
                .run(DoubleStream.of(far, last, inner)
                        .mapToObj(level -> context.startAt(level, rows).step(input, stay, back))
                        .toList());
        int[] halfWay = runs.stream()
                .map(run -> context.smoothed(run, output, stay))
                .mapToInt(values -> SampleMath.firstRow(values, value -> (value - middle) * (back - middle) > 0))
                .toArray();
        double expected = halfWay[1] + 1.5 * Math.max(0, halfWay[1] - halfWay[2]) * (far - last) / (last - inner);
        double[] lag = SampleMath.minus(
                context.smoothed(runs.getFirst(), output, stay), context.smoothed(runs.get(1), output, stay));
        if (halfWay[0] > 1.15 * expected + scale.hold() / 20.0 + 2
                && SampleMath.peak(lag) > Math.abs(lag[0]) + 3 * Thresholds.ERROR * context.span()) {
            MessageFormatter words = context.words();

            context.report(
                    Symptom.WINDUP,
                    output,
                    SampleMath.peak(lag),
                    "after " + words.time(stay) + " with " + input + " at " + words.level(input, far) + ", where "
                            + output + " cannot follow, it takes " + (halfWay[0] == lag.length ? "more than " : "")
                            + words.time(halfWay[0]) + " to come back to " + words.level(output, middle)
                            + " on a step to " + words.level(input, back) + ", where a start from "
                            + words.level(input, last) + " takes " + words.time(halfWay[1]),
                    Evidence.of(
                            runs.getFirst(), stay, Math.min(rows, stay + halfWay[0] + 1), Prediction.of(runs.get(1))));
        }
    }

    /** Keeps the actuator at its limit for a while, and for three times as long. The way back must be the same. */
    private void compareStays(Schedule strained, String input, double back) {
        TimeScale scale = context.scale();
        int rows = Math.min(scale.traverse(), scale.longest() / 3);
        int stay = Math.min(Math.max(scale.lead(), scale.traverse()), (scale.longest() - rows) / 3);
        Response brief = context.runner().run(strained.step(input, stay, back).lasting(stay + rows));
        String output = context.output();
        double[] sooner = context.smoothed(brief, output, stay);
        double side = Math.signum(sooner[0] - strained.level(context.input().name()));
        if (!(Math.abs(sooner[0] - strained.level(context.input().name())) > Thresholds.ERROR * context.span())) {
            return;
        }
        Response lasting =
                context.runner().run(strained.step(input, 3 * stay, back).lasting(3 * stay + rows));
        double[] later = SampleMath.minus(context.smoothed(lasting, output, 3 * stay), sooner);
        // The actuator pushes towards the reference, and a wound-up integrator keeps it doing so.
        double lag = SampleMath.highest(-side, later) - 2 * Math.abs(later[0]) - 2 * small.floor();
        if (lag > 2 * Thresholds.ERROR * context.span()) {
            MessageFormatter words = context.words();
            context.report(
                    Symptom.WINDUP,
                    output,
                    lag,
                    "after " + words.time(3 * stay) + " with " + input + " at "
                            + words.level(input, strained.level(input)) + ", where " + output
                            + " cannot follow, it recovers later than after " + words.time(stay) + ", by up to "
                            + words.size(output, lag),
                    Evidence.of(
                            lasting, 3 * stay, lasting.rows(), Prediction.of(0).plus(1, brief, 2 * stay)));
        }
    }

    /** Where other outputs show the actuators, as they are cut off in large steps, one of them must be at its limit. */
    private void requireActuatorAtLimit(SettlingResult limit, List<Response> runs) {
        boolean spare = false;
        for (String output : context.freeOutputs()) {
            Interval extremes = context.runner().extremes(output);
            boolean cutOff = runs.stream().anyMatch(run -> context.isCutOff(run, output, limit.since()));
            double value = SampleMath.mean(
                    limit.run().output(output), limit.tailRow(), limit.run().rows());
            if (Math.abs(value - extremes.middle()) > 0.9 * extremes.halfWidth() && cutOff) {
                return;
            }
            spare |= cutOff;
        }
        if (spare && limit.state() == SettlingResult.State.OFF) {
            new SteadyStateCheck(context).report(limit, false);
        }
    }
}
