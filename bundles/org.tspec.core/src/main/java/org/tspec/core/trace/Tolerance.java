package org.tspec.core.trace;

/**
 * How far a signal may be from its baseline.
 *
 * @param relative a share of the baseline's magnitude
 * @param leadingNanos how much earlier than the baseline the signal may be
 * @param laggingNanos how much later
 */
public record Tolerance(double absolute, double relative, long leadingNanos, long laggingNanos) {
    /** The difference that is allowed from one value of the baseline. */
    public double at(double baseline) {
        return Math.max(absolute, relative * Math.abs(baseline));
    }
}
