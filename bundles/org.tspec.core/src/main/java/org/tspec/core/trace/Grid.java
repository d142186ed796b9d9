package org.tspec.core.trace;

import java.io.Serializable;

/** The rows of a run: row k is at k times the step, from time 0. */
public record Grid(long stepNanos, int rows) implements Serializable {
    public Grid {
        if (stepNanos <= 0 || rows <= 0) {
            throw new IllegalArgumentException("no grid has " + rows + " rows at " + stepNanos + " ns");
        }
    }

    /**
     * Every row from time 0 to the duration, inclusive. A step such as 1/60 s was rounded to the nanosecond, so a row that only that rounding puts past the duration is included.
     */
    public static Grid covering(long durationNanos, long stepNanos) {
        long steps = durationNanos / stepNanos;
        boolean looksRounded = stepNanos % 1000 != 0;
        long excess = (steps + 1) * stepNanos - durationNanos;
        boolean oneMore = looksRounded && excess <= Math.min((steps + 1) / 2, stepNanos / 100);
        return new Grid(stepNanos, Math.toIntExact(steps + (oneMore ? 2 : 1)));
    }

    public long nanosAt(int row) {
        return row * stepNanos;
    }

    public double secondsAt(int row) {
        return Times.seconds(nanosAt(row));
    }
}
