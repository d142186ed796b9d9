package org.tspec.search.internal;

import java.util.stream.Stream;

/** Arithmetic on the traces of several channels. */
final class ChannelArithmetic {
    private ChannelArithmetic() {}

    /** {@code values + factor × other}. */
    static double[][] plus(double[][] values, double factor, double[][] other) {
        double[][] result = Stream.of(values).map(double[]::clone).toArray(double[][]::new);
        addTo(result, factor, other);
        return result;
    }

    /** The same in the place of {@code values}. */
    static void addTo(double[][] values, double factor, double[][] other) {
        for (int channel = 0; channel < values.length; channel++) {
            double[] sums = values[channel];
            double[] terms = other[channel];
            for (int row = 0; row < sums.length; row++) {
                sums[row] += factor * terms[row];
            }
        }
    }

    static double[][] times(double factor, double[][] values) {
        return plus(new double[values.length][values[0].length], factor, values);
    }

    /** As {@code peak(columns) <= limit}, but it stops at the first no. It starts at the end, as inputs start at rest. */
    static boolean isWithin(double[][] columns, double limit) {
        for (int row = columns[0].length - 1; row >= 0; row--) {
            for (double[] column : columns) {
                if (!(Math.abs(column[row]) <= limit)) {
                    return false;
                }
            }
        }
        return true;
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
