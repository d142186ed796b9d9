package org.tspec.expression;

/** The figures of a run. The first four are those of the worst step of a reference, and not negative. */
public enum Metric {
    /** How far the signal passes the new level, in percent of the step. */
    OVERSHOOT,
    /** The seconds until it stays within a band around the new level. */
    SETTLING_TIME,
    /** The seconds that it takes from 10 % to 90 % of its way to the new level. */
    RISE_TIME,
    /** Its largest distance from the new level in the last fifth of the response. */
    STEADY_STATE_ERROR,
    /** The root of the mean square over the rows. */
    RMS,
    /** The mean over the rows. */
    MEAN,
    MAXIMUM,
    MINIMUM,
    /** The value in the last row. */
    FINAL;

    /** Whether it compares a signal with a reference. */
    public boolean takesReference() {
        return compareTo(RMS) < 0;
    }

    /** Whether further rows could not lower it. */
    boolean onlyGrows() {
        return takesReference() || this == MAXIMUM;
    }
}
