package org.tspec.audit.internal;

import java.util.Arrays;
import org.apache.commons.math3.transform.DftNormalization;
import org.apache.commons.math3.transform.FastFourierTransformer;
import org.apache.commons.math3.transform.TransformType;
import org.tspec.core.trace.SampleMath;

/**
 * The last stretch of a signal on constant inputs, split into a drift and what swings around that.
 *
 * @param first the mean of its first third; {@code second} and {@code last} are those of the others
 * @param scatter the standard deviation around the drift
 * @param growth that of its second half over that of its first
 * @param amplitude of the part that repeats; 0 if none does
 * @param period of that part, in rows
 * @param crossings how often it passes from one side of the drift to the other
 */
record TailStatistics(
        double first,
        double second,
        double last,
        double scatter,
        double growth,
        double amplitude,
        int period,
        int crossings) {
    /** The autocorrelation at one period from which a swing repeats, and from which noise hardly adds to its peaks. */
    private static final double REPEATING = 0.4;

    private static final double CLEAN = 0.8;
    private static final int LEAST_CROSSINGS = 8;

    /** Of the rows from {@code from} on. A scatter up to {@code negligible} is not searched for a period. */
    static TailStatistics of(double[] signal, int from, double negligible) {
        double[] values = Arrays.copyOfRange(signal, Math.max(0, Math.min(from, signal.length - 3)), signal.length);
        int rows = values.length;
        double first = SampleMath.mean(values, 0, rows / 3);
        double last = SampleMath.mean(values, rows - rows / 3, rows);
        double mean = SampleMath.mean(values, 0, rows);
        double slope = (last - first) / (rows - Math.floorDiv(rows, 3));
        double[] swing = SampleMath.of(rows, row -> values[row] - mean - slope * (row - (rows - 1) / 2.0));
        double scatter = SampleMath.rms(swing, 0, rows);
        double amplitude = 0;
        int period = 0;
        if (scatter > negligible) {
            double[] correlation = autocorrelation(swing);
            period = period(correlation);
            double repeating = period == 0 ? 0 : Math.min(1, correlation[period]);
            amplitude = repeating >= CLEAN ? SampleMath.spread(swing) / 2 : scatter * Math.sqrt(2 * repeating);
        }
        return new TailStatistics(
                first,
                SampleMath.mean(values, rows / 3, rows - rows / 3),
                last,
                scatter,
                SampleMath.rms(swing, rows / 2, rows) / SampleMath.rms(swing, 0, rows / 2),
                amplitude,
                period,
                crossings(swing, scatter / 2));
    }

    /** For lags up to two fifths of the length, so that at least two and a half periods show. */
    private static double[] autocorrelation(double[] values) {
        int size = Integer.highestOneBit(values.length * 3);
        double[][] spectrum = {Arrays.copyOf(values, size), new double[size]};
        FastFourierTransformer.transformInPlace(spectrum, DftNormalization.STANDARD, TransformType.FORWARD);
        double[][] sums = {
            SampleMath.of(size, bin -> spectrum[0][bin] * spectrum[0][bin] + spectrum[1][bin] * spectrum[1][bin]),
            new double[size]
        };
        FastFourierTransformer.transformInPlace(sums, DftNormalization.STANDARD, TransformType.INVERSE);
        return SampleMath.of(
                values.length * 2 / 5, lag -> sums[0][lag] / sums[0][0] * values.length / (values.length - lag));
    }

    /** The first peak after the correlation has turned negative that is nearly the highest, or 0. */
    private static int period(double[] correlation) {
        int start = SampleMath.firstRow(correlation, value -> value < 0);
        double[] later = Arrays.copyOfRange(correlation, start, correlation.length);
        double best = SampleMath.highest(1, later);
        if (!(best >= REPEATING)) {
            return 0;
        }
        int lag = SampleMath.firstRow(later, value -> value >= 0.8 * best);
        while (lag + 1 < later.length && later[lag + 1] > later[lag]) {
            lag++;
        }
        return lag + 1 < later.length ? start + lag : 0;
    }

    private static int crossings(double[] swing, double threshold) {
        int count = 0;
        double side = 0;
        for (double value : swing) {
            if (Math.abs(value) > threshold && Math.signum(value) != side) {
                side = Math.signum(value);
                count++;
            }
        }
        return count;
    }

    double drift() {
        return last - first;
    }

    /** Whether it oscillates by more than quantisation and noise may, in a signal whose range has a width. */
    boolean swings(double span) {
        return amplitude >= Thresholds.SWING * span
                || (crossings >= LEAST_CROSSINGS && scatter >= Thresholds.NOISE * span);
    }

    /** The amplitude, or for a swing without a period that of a sine with its power. */
    double swing() {
        return period == 0 ? Math.sqrt(2) * scatter : amplitude;
    }

    boolean decays() {
        return growth < 0.8;
    }

    /** How far it will still drift if it goes on slowing down as it has; infinite if it does not slow down. */
    double remaining() {
        double ratio = (last - second) / (second - first);
        if (Math.abs(drift()) <= scatter / 2 || ratio <= 0) {
            return 0;
        }
        return ratio < 0.9 ? Math.abs(last - second) * ratio / (1 - ratio) : Double.POSITIVE_INFINITY;
    }
}
