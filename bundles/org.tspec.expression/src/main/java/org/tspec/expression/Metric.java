package org.tspec.expression;

/** The figures of a run. None is negative. All but RMS are those of the worst step of a reference. */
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
    RMS
}
