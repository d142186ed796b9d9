package org.tspec.core.trace;

import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.function.IntToDoubleFunction;

/** Arithmetic on sampled signals. A NaN, as a failed simulation leaves, makes every figure NaN, which exceeds no limit. */
public final class SampleMath {
    private SampleMath() {}

    public static double mean(double[] values, int from, int to) {
        double sum = 0;
        for (int row = from; row < to; row++) {
            sum += values[row];
        }
        return sum / (to - from);
    }

    public static double rms(double[] values, int from, int to) {
        double sum = 0;
        for (int row = from; row < to; row++) {
            sum += values[row] * values[row];
        }
        return Math.sqrt(sum / (to - from));
    }

    /** The largest of {@code sign * value}. */
    public static double highest(double sign, double[] values) {
        double most = Double.NEGATIVE_INFINITY;
        for (double value : values) {
            most = Math.max(most, sign * value);
        }
        return most;
    }

    /** The largest magnitude; NaN if there is one. */
    public static double peak(double[] values) {
        // Magnitudes are ordered as their bits are, with NaN on top, and whole numbers compare much faster.
        long peak = 0;
        for (double value : values) {
            long bits = Double.doubleToRawLongBits(value) & Long.MAX_VALUE;
            if (bits > peak) {
                peak = bits;
            }
        }
        return Double.longBitsToDouble(peak);
    }

    public static double peak(double[][] columns) {
        double peak = 0;
        for (double[] column : columns) {
            peak = Math.max(peak, peak(column));
        }
        return peak;
    }

    /** From the least value to the greatest. */
    public static double spread(double[] values) {
        return highest(1, values) + highest(-1, values);
    }

    public static int peakRow(double[] values) {
        int best = 0;
        for (int row = 1; row < values.length; row++) {
            best = Math.abs(values[row]) > Math.abs(values[best]) ? row : best;
        }
        return best;
    }

    /** As long as the shorter of the two. */
    public static double[] minus(double[] first, double[] second) {
        return of(Math.min(first.length, second.length), row -> first[row] - second[row]);
    }

    public static double[] of(int rows, IntToDoubleFunction sample) {
        double[] values = new double[rows];
        Arrays.setAll(values, sample);
        return values;
    }

    /** The mean over {@code reach} rows on either side, or as many as there are. */
    public static double[] smoothed(double[] values, int reach) {
        double[] sums = new double[values.length + 1];
        for (int row = 0; row < values.length; row++) {
            sums[row + 1] = sums[row] + (values[row] - values[0]);
        }
        return of(values.length, row -> {
            int from = Math.max(0, row - reach);
            int to = Math.min(values.length, row + reach + 1);
            return values[0] + (sums[to] - sums[from]) / (to - from);
        });
    }

    /** The first row from which the values stay within a band around a target. */
    public static int settlingRow(double[] values, double target, double band) {
        int row = values.length;
        while (row > 0 && Math.abs(values[row - 1] - target) <= band) {
            row--;
        }
        return row;
    }

    /** The first row whose value passes a test, or else the length. */
    public static int firstRow(double[] values, DoublePredicate test) {
        return (int) Arrays.stream(values).takeWhile(test.negate()).count();
    }
}
