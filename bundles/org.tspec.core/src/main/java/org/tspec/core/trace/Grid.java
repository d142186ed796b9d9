package org.tspec.core.trace;

import java.io.Serializable;

/** The rows of a run: row k is at k times the step, from time 0. */
public record Grid(StepSize step, int rows) implements Serializable {
    public Grid {
        if (rows <= 0) {
            throw new IllegalArgumentException("no grid has " + rows + " rows");
        }
    }

    /**
     * Every row from time 0 to the duration, inclusive. A decimal step such as 0.000166667 s may have been rounded by its author, so a row that only that rounding puts past the duration is included.
     */
    public static Grid covering(long durationNanos, StepSize step) {
        long steps = step.lastRow(durationNanos);
        long stepNanos = step.nanosAt(1);
        boolean looksRounded = step.isWholeNanos() && stepNanos % 1000 != 0;
        long excess = (steps + 1) * stepNanos - durationNanos;
        boolean oneMore = looksRounded && excess <= Math.min((steps + 1) / 2, stepNanos / 100);
        return new Grid(step, Math.toIntExact(steps + (oneMore ? 2 : 1)));
    }

    /** To the nearest nanosecond. */
    public long nanosAt(int row) {
        return step.nanosAt(row);
    }

    public double secondsAt(int row) {
        return step.secondsAt(row);
    }
}
