package org.tspec.search.internal;

import java.util.Arrays;

/** Arithmetic on the traces of several channels. No argument is changed. */
final class ChannelArithmetic {
    private ChannelArithmetic() {}

    /** {@code values + factor × other}. */
    static double[][] plus(double[][] values, double factor, double[][] other) {
        double[][] result = new double[values.length][values[0].length];
        for (int channel = 0; channel < values.length; channel++) {
            for (int row = 0; row < values[channel].length; row++) {
                result[channel][row] = values[channel][row] + factor * other[channel][row];
            }
        }
        return result;
    }

    static double[][] times(double factor, double[][] values) {
        return plus(new double[values.length][values[0].length], factor, values);
    }

    /** The largest magnitude; NaN if there is one. */
    static double peak(double[] values) {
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

    static double peak(double[][] columns) {
        return Arrays.stream(columns).mapToDouble(ChannelArithmetic::peak).max().orElseThrow();
    }

    /** The same for traces that differ by rounding alone, nearly always: values count in steps of {@code grain}. */
    static long fingerprint(double[][] values, double grain) {
        double scale = 1 / grain;
        long hash = 0;
        for (double[] column : values) {
            for (double value : column) {
                hash = Long.rotateLeft(hash ^ (long) Math.rint(value * scale), 23) * 0x9E3779B97F4A7C15L + 1;
            }
        }
        return hash;
    }
}
