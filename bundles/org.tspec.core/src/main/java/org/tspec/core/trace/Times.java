package org.tspec.core.trace;

import java.math.BigDecimal;

/** Simulated time is counted in whole nanoseconds, so that grids and windows compare exactly. */
public final class Times {
    /** The longest time that a spec may state, in seconds. Its nanoseconds are still exact in a double. */
    public static final double MOST_SECONDS = 9e6;

    private static final double NANOS_PER_SECOND = 1e9;

    private Times() {}

    /** The double nearest to the time: the same one that its decimal spelling parses to. */
    public static double seconds(long nanos) {
        return nanos / NANOS_PER_SECOND;
    }

    /** The nearest whole number of nanoseconds. */
    public static long nanos(double seconds) {
        return Math.round(seconds * NANOS_PER_SECOND);
    }

    /** The time as a spec would state it, such as {@code 1.5 s}. */
    public static String format(long nanos) {
        return BigDecimal.valueOf(nanos, 9).stripTrailingZeros().toPlainString() + " s";
    }
}
