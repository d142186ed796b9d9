package org.tspec.expression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Times;

/**
 * Takes the measures of a run. Those that take a reference tell how a signal answers the steps of its reference. A step is an
 * unbroken run of rows in which the reference changes. Its response lasts from the first of them until the reference
 * changes again.
 */
final class MetricCalculator {
    /** The last fifth of a response shows whether it is over. */
    private static final int PARTS = 5;

    /** How much a signal at rest may still move, as a share of the step. */
    private static final double REST = 0.02;

    private static final double RISE_FROM = 0.1;
    private static final double RISE_TO = 0.9;

    private final Expr.Measure measure;
    private final double[] signal;
    private final double[] reference;
    private final Grid grid;

    /** The rows of a response, inclusive; the new level; and the signed size of the step. */
    private record Step(int first, int last, double level, double size) {
        int tail() {
            return Math.max(first, last - Math.max(1, (last - first) / PARTS));
        }
    }

    private MetricCalculator(Expr.Measure measure, double[] signal, double[] reference, Grid grid) {
        this.measure = measure;
        this.signal = signal;
        this.reference = reference;
        this.grid = grid;
    }

    /** {@code signals} has a column for each signal of the measure. A NaN in the window makes the value NaN. */
    static Measurement measure(Expr.Measure measure, List<double[]> signals, Grid grid) {
        TimeWindow window = measure.window();
        int first = (int) Math.min(window.firstRow(grid.step()), grid.rows());
        int last = (int) Math.min(window.lastRow(grid.step()), grid.rows() - 1L);
        if (first > last) {
            return Measurement.impossible(last, last, "its window holds no sample of the run");
        }
        int from = measure.metric() == Metric.FINAL ? last : first;
        if (signals.stream()
                .anyMatch(values -> Arrays.stream(values, from, last + 1).anyMatch(Double::isNaN))) {
            return new Measurement(Double.NaN, from, last, null, true);
        }
        Measurement seen = measure.metric().takesReference()
                ? new MetricCalculator(measure, signals.getFirst(), signals.getLast(), grid).worst(first, last)
                : statistic(measure.metric(), signals.getFirst(), from, last);
        return window.isBounded() && window.lastRow(grid.step()) > last
                ? new Measurement(
                        seen.value(),
                        seen.firstRow(),
                        seen.lastRow(),
                        "its window reaches past the end of the run; lengthen the run or shorten the window",
                        seen.evident() && measure.metric().onlyGrows())
                : seen;
    }

    private static Measurement statistic(Metric metric, double[] values, int first, int last) {
        DoubleSummaryStatistics all = Arrays.stream(values, first, last + 1)
                .map(value -> metric == Metric.RMS ? value * value : value)
                .summaryStatistics();
        if (metric == Metric.RMS || metric == Metric.MEAN) {
            double mean = all.getAverage();
            return new Measurement(metric == Metric.RMS ? Math.sqrt(mean) : mean, first, last, null, true);
        }
        double extreme = metric == Metric.MINIMUM ? all.getMin() : all.getMax();
        int row = IntStream.rangeClosed(first, last)
                .filter(each -> values[each] == extreme)
                .findFirst()
                .orElseThrow();
        return new Measurement(extreme, row, row, null, true);
    }

    /** The largest value over the steps in some rows, with the first doubt about any of them. */
    private Measurement worst(int first, int last) {
        var all = new ArrayList<Measurement>();
        // Nothing can have answered a change in the last row.
        for (int start = next(Math.max(1, first), last, true); start < last; ) {
            int rests = next(start, last, false);
            int end = next(rests, last, true);
            double level = reference[rests - 1];
            if (rests > last) {
                all.add(Measurement.impossible(start, last, "the reference never rests after " + time(start)));
            } else if (level != reference[start - 1]) {
                all.add(measure(new Step(start, end - 1, level, level - reference[start - 1])));
            }
            start = end;
        }
        Optional<String> doubt =
                all.stream().flatMap(one -> Stream.ofNullable(one.doubt())).findFirst();
        return all.stream()
                .max(Comparator.comparing(Measurement::evident).thenComparingDouble(Measurement::value))
                .map(worst -> new Measurement(
                        worst.value(),
                        worst.firstRow(),
                        worst.lastRow(),
                        worst.doubt() != null ? worst.doubt() : doubt.orElse(null),
                        worst.evident()))
                .orElseGet(() -> Measurement.impossible(
                        first, last, "the reference has no step; drive one after time 0, as in step(1 s)"));
    }

    /** The first row from {@code from} in which the reference changes, or does not; past {@code last} if none. */
    private int next(int from, int last, boolean changes) {
        int row = from;
        while (row <= last && (reference[row] != reference[row - 1]) != changes) {
            row++;
        }
        return row;
    }

    private Measurement measure(Step step) {
        return switch (measure.metric()) {
            case OVERSHOOT -> overshoot(step);
            case SETTLING_TIME -> settlingTime(step);
            case RISE_TIME -> riseTime(step);
            case STEADY_STATE_ERROR -> steadyStateError(step);
            default -> throw new IllegalArgumentException(measure.metric() + " takes no reference");
        };
    }

    /** The signal's distance beyond the new level, as a share of the step. */
    private double beyond(Step step, int row) {
        return (signal[row] - step.level()) / step.size();
    }

    private Measurement overshoot(Step step) {
        int peak = step.first();
        for (int row = peak; row <= step.last(); row++) {
            peak = beyond(step, row) > beyond(step, peak) ? row : peak;
        }
        // A signal that is still waiting out a dead time is at rest too.
        String doubt = beyond(step, peak) < -0.5 ? unfinished(step, "has not come half way") : restDoubt(step);
        return new Measurement(100 * Math.max(0, beyond(step, peak)), peak, peak, doubt, true);
    }

    private Measurement settlingTime(Step step) {
        int settled = step.last() + 1;
        while (settled > step.first() && 100 * Math.abs(beyond(step, settled - 1)) <= measure.bandPercent()) {
            settled--;
        }
        boolean stayed = settled <= step.tail() && step.last() - step.first() >= PARTS;
        return new Measurement(
                grid.secondsAt(settled - step.first()),
                step.first(),
                Math.min(settled, step.last()),
                stayed ? null : unfinished(step, settled > step.last() ? "has not settled" : "has only just settled"),
                true);
    }

    private Measurement riseTime(Step step) {
        if (beyond(step, step.first()) >= RISE_TO - 1) {
            return Measurement.impossible(
                    step.first(),
                    step.last(),
                    "the signal is at the new level before the step at " + time(step.first()));
        }
        double from = crossing(step, RISE_FROM).orElse(step.last());
        OptionalDouble to = crossing(step, RISE_TO);
        return new Measurement(
                (to.orElse(step.last()) - from) * grid.secondsAt(1),
                (int) from,
                (int) Math.ceil(to.orElse(step.last())),
                to.isPresent() ? null : unfinished(step, "has not risen to 90 %"),
                true);
    }

    /** The row, with a fraction, at which the signal has first come a share of its way. */
    private OptionalDouble crossing(Step step, double share) {
        double mark = (1 - share) * beyond(step, step.first());
        for (int row = step.first() + 1; row <= step.last(); row++) {
            if (beyond(step, row) >= mark) {
                double before = beyond(step, row - 1);
                return OptionalDouble.of(row - 1 + (mark - before) / (beyond(step, row) - before));
            }
        }
        return OptionalDouble.empty();
    }

    private Measurement steadyStateError(Step step) {
        DoubleSummaryStatistics tail = tail(step);
        double error = Math.max(tail.getMax() - step.level(), step.level() - tail.getMin());
        return new Measurement(error, step.tail(), step.last(), restDoubt(step), true);
    }

    private @Nullable String restDoubt(Step step) {
        DoubleSummaryStatistics tail = tail(step);
        return step.last() - step.first() >= PARTS && tail.getMax() - tail.getMin() <= REST * Math.abs(step.size())
                ? null
                : unfinished(step, "has not come to rest");
    }

    private DoubleSummaryStatistics tail(Step step) {
        return Arrays.stream(signal, step.tail(), step.last() + 1).summaryStatistics();
    }

    private String unfinished(Step step, String state) {
        return "the response to the step at " + time(step.first()) + " " + state + " by " + time(step.last());
    }

    private String time(int row) {
        return Times.format(grid.nanosAt(row));
    }
}
