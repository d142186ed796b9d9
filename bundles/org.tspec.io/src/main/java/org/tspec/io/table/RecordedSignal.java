package org.tspec.io.table;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;

/**
 * The samples of one column of a table. Nobody writes to its values.
 *
 * @param fromNanos the first time in its column of times, which may be before its first sample
 * @param toNanos the last such time
 * @param complete whether it has a sample at each of these times
 */
@SuppressWarnings("ArrayRecordComponent")
public record RecordedSignal(TimeSeries times, double[] values, long fromNanos, long toNanos, boolean complete) {
    /** Two lost samples in a row are bridged, with some jitter. */
    private static final double BRIDGED_INTERVALS = 3.5;

    /** Tools that add up or round their times miss a sample by less than this share of a step. */
    private static final int SLACK = 100;

    public RecordedSignal converted(double gain, double offset) {
        return gain == 1 && offset == 0
                ? this
                : new RecordedSignal(
                        times,
                        Arrays.stream(values)
                                .map(value -> gain * value + offset)
                                .toArray(),
                        fromNanos,
                        toNanos,
                        complete);
    }

    /** The same samples, with their times counted from a start time. */
    public RecordedSignal since(long startNanos) {
        return new RecordedSignal(
                times.since(startNanos), values, fromNanos - startNanos, toNanos - startNanos, complete);
    }

    /** The time of the first sample of a grid that its column of times has reached. */
    public long startNanos(StepSize step) {
        return step.nanosAt(step.firstRow(fromNanos - step.nanosAt(1) / SLACK));
    }

    /** The time of the last sample of a grid that its column of times reaches. */
    public long endNanos(StepSize step) {
        return step.nanosAt(step.lastRow(toNanos + step.nanosAt(1) / SLACK));
    }

    /** The time of the first sample of a grid that is not before the last of its column of times. */
    long coveringNanos(StepSize step) {
        return step.nanosAt(step.firstRow(toNanos - step.nanosAt(1) / SLACK));
    }

    /** The longest time without a sample that is no gap, going by the signal's own rate. */
    public long bridgedNanos() {
        return Math.round(BRIDGED_INTERVALS * times.usualIntervalNanos());
    }

    /** How many stretches without a sample are longer than {@link #bridgedNanos}. */
    public long gaps() {
        long bridged = bridgedNanos();
        return IntStream.rangeClosed(0, values.length)
                .filter(next -> (next == values.length ? toNanos : times.nanosAt(next))
                                - (next == 0 ? fromNanos : times.nanosAt(next - 1))
                        > bridged)
                .count();
    }

    /** At the rows of a grid. Before the first sample and after the last, their values hold. */
    public double[] sample(TimeSeries.Between between, Grid grid) {
        return times.sample(values, between, grid);
    }

    /** The same, with NaN at the rows that lie in a stretch without samples which is longer than {@code bridgedNanos}. */
    public double[] sampleWithGaps(TimeSeries.Between between, Grid grid, long bridgedNanos) {
        double[] sampled = sample(between, grid);
        StepSize step = grid.step();
        long slack = step.nanosAt(1) / SLACK;
        for (int next = 0; next <= values.length; next++) {
            long before = next == 0 ? 0 : times.nanosAt(next - 1);
            long after = next == values.length ? grid.nanosAt(grid.rows() - 1) : times.nanosAt(next);
            if (after - before > bridgedNanos) {
                long first = next == 0 ? 0 : step.lastRow(before + slack) + 1;
                long end = next == values.length ? grid.rows() : step.firstRow(after - slack);
                int from = Math.clamp(first, 0, grid.rows());
                Arrays.fill(sampled, from, Math.clamp(end, from, grid.rows()), Double.NaN);
            }
        }
        return sampled;
    }
}
