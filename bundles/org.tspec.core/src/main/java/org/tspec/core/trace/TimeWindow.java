package org.tspec.core.trace;

import java.io.Serializable;

/** A closed stretch of time, counted from the row at which a formula is judged. */
public record TimeWindow(long fromNanos, long toNanos) implements Serializable {
    /** From now to the last row, wherever that is. */
    public static final TimeWindow REST_OF_RUN = new TimeWindow(0, Long.MAX_VALUE);

    public TimeWindow {
        if (fromNanos < 0 || toNanos < fromNanos) {
            throw new IllegalArgumentException("no window runs from " + fromNanos + " to " + toNanos + " ns");
        }
    }

    public boolean isBounded() {
        return toNanos != Long.MAX_VALUE;
    }

    /** How many rows ahead the window starts, rounded inward. */
    public long firstRow(StepSize step) {
        return step.firstRow(fromNanos);
    }

    /** How many rows ahead the window ends, rounded inward. */
    public long lastRow(StepSize step) {
        return step.lastRow(toNanos);
    }

    /** Whether the window lies wholly between two rows. */
    public boolean missesGrid(StepSize step) {
        return firstRow(step) > lastRow(step);
    }
}
