package org.tspec.audit.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.tspec.core.result.Symptom;
import org.tspec.core.simulation.Interval;
import org.tspec.core.trace.SampleMath;

/** The assumption that the loop is time-invariant: it rests, and answers a step, late in a run as it does early. */
final class TimeInvarianceCheck {
    /** The share of the range within which an output counts as at rest, beyond its noise. */
    private static final double CALM = 0.004;

    /** The share of a step by which its shape may change, beyond what it does from one moment to the next. */
    private static final double ALIKE = 0.05;

    private static final int LEAST_REPEATS = 8;

    private final AuditContext context;
    private final double level;
    private final Interval followed;
    private final Response rest;
    private final int hold;
    private final double threshold;

    /** The share of a step by which its answer differs from one moment to the next. */
    private double jitter;

    /** Its steps stay well inside the levels that are {@code followed}. */
    TimeInvarianceCheck(AuditContext context, double level, Interval followed) {
        this.followed = followed;
        this.context = context;
        this.level = level;
        rest = context.runner().run(context.startAt(level, context.scale().longest()));
        hold = context.scale().hold();
        threshold = Math.max(
                Thresholds.DIFFERENCE * context.span(),
                4 * ResolutionEstimator.estimate(rest.output(context.output())));
    }

    /** Returns whether it has reported a symptom. */
    boolean finds() {
        int known = context.observations().size();
        double[] output = SampleMath.smoothed(rest.output(context.output()), hold / 20);
        int calm = IntStream.iterate(hold / 2, row -> row <= (rest.rows() - hold) * 2 / 3, row -> row + 1 + hold / 8)
                .filter(row ->
                        SampleMath.spread(Arrays.copyOfRange(output, row - hold / 2, row)) < CALM * context.span())
                .filter(row -> Math.abs(output[row] - level) < 0.4 * context.span())
                .findFirst()
                .orElse(-1);
        if (calm >= 0 && !leavesRest(output, calm) && !changesItsAnswer(calm, 0.1) && !changesItsAnswer(calm, -0.03)) {
            checkRepeatedSteps(calm);
        }
        return context.observations().size() > known;
    }

    /** If the output leaves at the same moment also when it has arrived later, the clock is the cause, and not the time at rest. */
    private boolean leavesRest(double[] output, int calm) {
        double error = Math.abs(output[calm - hold / 4] - level);
        double[] departure =
                SampleMath.of(output.length - calm, row -> Math.max(0, Math.abs(output[calm + row] - level) - error));
        double size = SampleMath.peak(departure);
        if (!(size >= Thresholds.ERROR * context.span())) {
            return false;
        }
        int onset = calm + SampleMath.firstRow(departure, value -> value >= Math.min(size / 2, threshold));
        int to = Math.min(calm + SampleMath.firstRow(departure, value -> value >= size / 2) + hold, rest.rows());
        int delay = Math.max(2, Math.min(onset / 2, onset - calm));
        double[] later = SampleMath.smoothed(
                context.runner().run(arrivingAt(delay).lasting(to)).output(context.output()), hold / 20);
        int from = Math.min(onset, delay + calm);
        int laterOnset = from
                + SampleMath.firstRow(
                        Arrays.copyOfRange(later, from, to),
                        value -> Math.abs(value - level) - error >= Math.min(size / 2, threshold));
        boolean byClock = SampleMath.peak(Arrays.copyOfRange(SampleMath.minus(later, output), onset, to)) < 0.2 * size
                || (onset - from > hold && Math.abs(laterOnset - onset) < hold / 4);
        SettlingResult end = SettlingResult.of(rest, calm, context.input());
        // When a swing sets in depends on what seeds it. But a loop whose steps settle was stable before.
        boolean turnsUnstable = end.state() == SettlingResult.State.OSCILLATES
                && onset - calm > 4 * hold
                && end.tail().period() > 0
                && end.tail().period() < hold
                && SettlingResult.of(steps(0.1, calm).getFirst().run(), calm, context.input())
                                .tail()
                                .scatter()
                        < size / 10;
        if (!byClock && !turnsUnstable) {
            new SteadyStateCheck(context).report(end, true);
            return end.state() != SettlingResult.State.FOLLOWS;
        }
        MessageFormatter words = context.words();
        context.report(
                Symptom.TIME_DEPENDENCE,
                context.output(),
                size,
                words.situation(rest.schedule()) + ", " + context.output() + " rests until " + words.time(onset)
                        + " and then leaves its reference by up to " + words.size(context.output(), size),
                Evidence.of(rest, onset, to, Prediction.of(level)));
        return true;
    }

    /** Starts at another level, and comes to that of the check at a row. */
    private Schedule arrivingAt(int row) {
        double other = context.input()
                .clamp(level + (level > context.input().range().middle() ? -0.15 : 0.15) * context.span());
        return context.startAt(other, 1).step(context.input().name(), row, level);
    }

    /** Whether a step has the same answer after another way to the level. In a loop that hunts or still swings, it has not. */
    private boolean dependsOnTheClockAlone(StepResponse step, int arrival, double difference) {
        var probe = new StepResponse.Probe(arrivingAt(Math.max(2, arrival)), step.row(), step.size(), hold);
        return StepResponse.of(context, List.of(probe)).getFirst().distance(step) < 0.4 * difference;
    }

    private boolean changesItsAnswer(int early, double share) {
        int last = rest.rows() - hold;
        List<StepResponse> steps =
                steps(share, early, early + 1 + hold / 11, early + 2 + hold / 7, (early + last) / 2, last);
        StepResponse first = steps.getFirst();
        // Where a step falls between two samples of the controller changes its answer too.
        jitter = Math.max(jitter, Math.max(first.distance(steps.get(1)), first.distance(steps.get(2))));
        double tolerance = ALIKE + 2 * jitter;
        Optional<StepResponse> changed = steps.stream()
                .skip(3)
                .filter(step -> differs(step, first, tolerance))
                .filter(step -> steps(share, step.row() - 1 - hold / 11, step.row() - 3 - hold / 5).stream()
                        .allMatch(other -> other.distance(first) > step.distance(first) / 2))
                .filter(step -> dependsOnTheClockAlone(step, (step.row() - early) / 3, step.distance(first))
                        && dependsOnTheClockAlone(step, (step.row() - early) / 2, step.distance(first)))
                .findFirst();
        changed.ifPresent(step -> report(
                Symptom.TIME_DEPENDENCE,
                step.distance(first) * step.size(),
                step.size(),
                step.row(),
                early,
                step.against(first)));
        return changed.isPresent();
    }

    private boolean differs(StepResponse step, StepResponse model, double tolerance) {
        return step.distance(model) > Math.max(tolerance, threshold / Math.abs(step.size()));
    }

    private List<StepResponse> steps(double share, int... rows) {
        return StepResponse.of(
                context,
                IntStream.of(rows)
                        .mapToObj(row -> new StepResponse.Probe(rest.schedule(), row, size(share), hold))
                        .toList());
    }

    private double size(double share) {
        double size = share * context.span();
        return level + size <= followed.middle() + 0.6 * followed.halfWidth() ? size : -size;
    }

    /** Steps up and down all the time, for a fault that shows only for a moment, or that the steps themselves build up. */
    private void checkRepeatedSteps(int early) {
        int count = Math.min((rest.rows() - early) / hold, 2000);
        if (count < LEAST_REPEATS) {
            return;
        }
        double size = size(0.1);
        Schedule schedule = rest.schedule();
        for (int index = 0; index < count; index++) {
            schedule =
                    schedule.step(context.input().name(), early + index * hold, index % 2 == 0 ? level + size : level);
        }
        Response run = context.runner().run(schedule);
        double[] change = SampleMath.smoothed(
                SampleMath.minus(run.output(context.output()), rest.output(context.output())),
                context.scale().smoothing());
        int margin = context.scale().smoothing() + 1;
        // The first two steps still follow a rest, and the next ones show how much equal steps differ. A slow tail
        // shifts them all.

        double[] distances = SampleMath.of(
                count,
                index -> index < 4
                        ? 0
                        : SampleMath.peak(SampleMath.of(
                                hold - margin,
                                row -> since(change, early + index * hold - margin, row + margin)
                                        - since(change, early + (2 + index % 2) * hold - margin, row + margin))));
        double tolerance =
                Math.max(threshold, (ALIKE + 2 * jitter) * Math.abs(size)) + 2 * Math.max(distances[4], distances[5]);
        int index = SampleMath.peakRow(distances);
        double usual = DoubleStream.of(distances)
                .skip(4)
                .sorted()
                .skip((count - 4) / 4)
                .findFirst()
                .orElseThrow();
        boolean builds = distances[count - 1] > 0.7 * distances[index]
                && distances[count - 2] + distances[count - 3] > distances[index];
        if (!(distances[index] > tolerance + (builds ? 0 : 4 * usual))) {
            return;
        }
        reportRepeatedStep(run, early, index, distances[index]);
    }

    /** If the step differs as much after only a few others, the clock is the cause, and not the steps before it. */
    private void reportRepeatedStep(Response run, int early, int index, double distance) {
        double size = size(0.1);
        int row = early + index * hold;
        int delay = (index - 2 - index % 2) * hold;
        Schedule few = rest.schedule().lasting(row + hold);
        for (int kept = index - 2 - index % 2; kept <= index; kept++) {
            few = few.step(context.input().name(), early + kept * hold, kept % 2 == 0 ? level + size : level);
        }
        double[] apart = SampleMath.minus(
                context.smoothed(context.runner().run(few), context.output(), row),
                context.smoothed(run, context.output(), row));
        report(
                SampleMath.peak(apart) < distance / 2 ? Symptom.TIME_DEPENDENCE : Symptom.MEMORY,
                distance,
                size,
                row,
                row - delay,
                Evidence.of(
                        run,
                        row,
                        row + hold,
                        Prediction.of(rest).plus(1, run, delay).plus(-1, rest, delay)));
    }

    private static double since(double[] values, int start, int rows) {
        return values[start + rows] - values[start];
    }

    private void report(Symptom symptom, double difference, double size, int late, int early, Evidence evidence) {
        MessageFormatter words = context.words();
        String output = context.output();
        context.report(
                symptom,
                output,
                difference,
                (symptom == Symptom.MEMORY ? "after many steps " : "") + "near " + words.level(output, level) + ", "
                        + output + " answers a step of "
                        + words.size(output, size) + " at " + words.time(late) + " differently from the same step at "
                        + words.time(early)
                        + ", by up to " + words.size(output, difference),
                evidence);
    }
}
