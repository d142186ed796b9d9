package org.tspec.core.trace;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Moments and durations are whole nanoseconds, so that they compare exactly. A step is a {@code StepSize}. */
public final class Times {
    /** The longest time that a spec may state, in seconds. Its nanoseconds are still exact in a double. */
    public static final double MOST_SECONDS = 9e6;

    /** How far from 0 a start time may be, in seconds. With the longest run, its nanoseconds still fit a long. */
    public static final double MOST_START_SECONDS = 4e9;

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

    /** As {@link #nanos}, and exact in its decimals also for a finite time of an FMU's clock that is far from 0. */
    public static long clockNanos(double seconds) {
        return BigDecimal.valueOf(seconds)
                .movePointRight(9)
                .setScale(0, RoundingMode.HALF_UP)
                .longValue();
    }

    /** The time as a spec would state it, such as {@code 1.5 s}. */
    public static String format(long nanos) {
        return BigDecimal.valueOf(nanos, 9).stripTrailingZeros().toPlainString() + " s";
    }
}
