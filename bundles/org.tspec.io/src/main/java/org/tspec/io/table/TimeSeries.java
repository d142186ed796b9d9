package org.tspec.io.table;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.TableWaveform;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Waveform;

/** The times of a signal's samples, which carry its values over to a grid. A repeated time marks a jump. */
public final class TimeSeries {
    private static final int SINGLE_PRECISION_BITS = 23;

    /** So many intervals, spread over all, tell the usual one. */
    private static final int INTERVALS_SEEN = 4999;

    /** How a signal goes from one row to the next. */
    public enum Between {
        LINEAR,
        HELD
    }

    private final long[] nanos;
    private final boolean unitStated;

    /** {@code nanos} do not decrease, and there is at least one. */
    TimeSeries(long[] nanos, boolean unitStated) {
        this.nanos = nanos;
        this.unitStated = unitStated;
    }

    /** The same rows, with their times counted from a start time. */
    TimeSeries since(long startNanos) {
        return startNanos == 0
                ? this
                : new TimeSeries(
                        Arrays.stream(nanos).map(time -> time - startNanos).toArray(), unitStated);
    }

    /**
     * The time from one sample to the next that three quarters of them keep, so that neither bursts nor gaps decide it.
     * It is 0 if all samples have one time.
     */
    public long usualIntervalNanos() {
        int seen = Math.min(nanos.length - 1, INTERVALS_SEEN);
        long[] intervals = IntStream.range(0, seen)
                .map(index -> (int) ((long) index * (nanos.length - 1) / seen))
                .mapToLong(row -> nanos[row + 1] - nanos[row])
                .filter(interval -> interval > 0)
                .sorted()
                .toArray();
        return intervals.length == 0 ? 0 : intervals[3 * (intervals.length - 1) / 4];
    }

    /** Whether the times are too coarse to tell the rows apart. A staircase repeats only every second one. */
    boolean repeatsMostTimes() {
        long repeated = IntStream.range(1, nanos.length)
                .filter(row -> nanos[row] == nanos[row - 1])
                .count();
        return 2 * repeated > nanos.length;
    }

    /** The time of a row of the table. */
    public long nanosAt(int row) {
        return nanos[row];
    }

    /** False if seconds are only assumed. */
    boolean isUnitStated() {
        return unitStated;
    }

    public long firstNanos() {
        return nanos[0];
    }

    public long lastNanos() {
        return nanos[nanos.length - 1];
    }

    /**
     * A column's values at the rows of a grid. At a jump the value is the one after it. Before the first row and after
     * the last, their values hold.
     */
    public double[] sample(double[] values, Between between, Grid grid) {
        double[] sampled = new double[grid.rows()];
        int left = 0;
        for (int row = 0; row < sampled.length; row++) {
            long now = grid.nanosAt(row);
            left = lastRowUpTo(now, left);
            long slack = slackAt(grid, row);
            if (nanos[left] < now - slack && left + 1 < nanos.length && nanos[left + 1] <= now + slack) {
                now = nanos[left + 1];
                left = lastRowUpTo(now, left);
            }
            sampled[row] = values[left];
            if (between == Between.LINEAR
                    && now > nanos[left]
                    && left + 1 < nanos.length
                    && values[left + 1] != values[left]) {
                double share = (double) (now - nanos[left]) / (nanos[left + 1] - nanos[left]);
                sampled[row] += share * (values[left + 1] - values[left]);
            }
        }
        return sampled;
    }

    /**
     * A tool that rounds its times may put a row's value a little later, and it must not come a row late. It may also have
     * added up a step that it rounded to nanoseconds.
     */
    private static long slackAt(Grid grid, int row) {
        return Math.min(
                grid.nanosAt(1) / 1000, Math.max(Math.abs(grid.nanosAt(row)) >> SINGLE_PRECISION_BITS, (row + 1L) / 2));
    }

    /** A column at all times. A time of the table that only rounding has moved off a row of the grid is put on it. */
    public Waveform waveform(double[] values, Between between, Grid grid) {
        double[] seconds = new double[nanos.length];
        for (int point = 0; point < nanos.length; point++) {
            int row = Math.clamp(grid.step().nearestRow((double) nanos[point]), 0, grid.rows() - 1);
            boolean onRow = Math.abs(nanos[point] - grid.nanosAt(row)) <= slackAt(grid, row);
            seconds[point] = onRow ? grid.secondsAt(row) : Times.seconds(nanos[point]);
        }
        return new TableWaveform(seconds, values, between == Between.HELD);
    }

    private int lastRowUpTo(long time, int from) {
        int row = from;
        while (row + 1 < nanos.length && nanos[row + 1] <= time) {
            row++;
        }
        return row;
    }
}
