package org.tspec.expression;

import java.io.Serializable;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.TimeWindow;

/**
 * A closed stretch of time around the row at which a formula is judged; negative times lie behind it. Rows before time
 * 0 do not count. Rows after the end of the run are unknown, unless the window ends with the run.
 *
 * @param isBounded whether it has an end of its own, and does not end with the run at the latest
 */
public record SignedWindow(long fromNanos, long toNanos, boolean isBounded) implements Serializable {
    /** From now to the last row, wherever that is. */
    public static final SignedWindow REST_OF_RUN = ahead(TimeWindow.REST_OF_RUN);

    /** Farther than any run reaches, and near enough that sums of distances fit a long. */
    private static final long FAR_ROWS = 1L << 60;

    public SignedWindow {
        if (toNanos < fromNanos) {
            throw new IllegalArgumentException("no window runs from " + fromNanos + " to " + toNanos + " ns");
        }
    }

    public SignedWindow(long fromNanos, long toNanos) {
        this(fromNanos, toNanos, toNanos != Long.MAX_VALUE);
    }

    public static SignedWindow ahead(TimeWindow window) {
        return new SignedWindow(window.fromNanos(), window.toNanos());
    }

    /** The mirror image of {@link #ahead}. A window without an end reaches back to time 0. */
    public static SignedWindow behind(TimeWindow window) {
        return new SignedWindow(-window.toNanos(), -window.fromNanos());
    }

    /** This window with the rows between it and now, and with now. */
    public SignedWindow extendedToNow() {
        return new SignedWindow(Math.min(0, fromNanos), Math.max(0, toNanos));
    }

    /** The same, but without the rows after the end of the run, which thus are no longer unknown. */
    public SignedWindow truncated() {
        return new SignedWindow(fromNanos, toNanos, false);
    }

    /** How many rows ahead the window starts, rounded inward. */
    public long firstRow(StepSize step) {
        return Math.clamp(step.firstRow(fromNanos), -FAR_ROWS, FAR_ROWS);
    }

    /** How many rows ahead the window ends, rounded inward. */
    public long lastRow(StepSize step) {
        return Math.clamp(step.lastRow(toNanos), -FAR_ROWS, FAR_ROWS);
    }

    /** Whether the window lies wholly between two rows. */
    public boolean missesGrid(StepSize step) {
        return firstRow(step) > lastRow(step);
    }
}
