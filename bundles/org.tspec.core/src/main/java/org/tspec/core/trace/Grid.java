package org.tspec.core.trace;

/** The rows of a run: row k is at k times the step, from time 0. */
public record Grid(long stepNanos, int rows) {
    public Grid {
        if (stepNanos <= 0 || rows <= 0) {
            throw new IllegalArgumentException("no grid has " + rows + " rows at " + stepNanos + " ns");
        }
    }

    /** Every row from time 0 to the duration, inclusive. */
    public static Grid covering(long durationNanos, long stepNanos) {
        return new Grid(stepNanos, Math.toIntExact(durationNanos / stepNanos + 1));
    }

    public long nanosAt(int row) {
        return row * stepNanos;
    }

    public double secondsAt(int row) {
        return Times.seconds(nanosAt(row));
    }
}
