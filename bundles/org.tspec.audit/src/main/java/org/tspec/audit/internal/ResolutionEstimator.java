package org.tspec.audit.internal;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.tspec.core.trace.SampleMath;

/** Estimates the resolution of a quantised signal. */
final class ResolutionEstimator {
    /** Fewer changes may fall on a grid by chance. */
    private static final int LEAST_CHANGES = 3;

    private ResolutionEstimator() {}

    /** The change that all its changes are multiples of; 0 if there is none. The first sample may be an initial value. */
    static double estimate(double[] signal) {
        double[] changes = IntStream.range(2, signal.length)
                .mapToDouble(row -> Math.abs(signal[row] - signal[row - 1]))
                .filter(change -> change > 0)
                .toArray();
        double least = -SampleMath.highest(-1, changes);
        boolean onGrid = changes.length >= LEAST_CHANGES
                && least > 1e-4 * SampleMath.spread(signal)
                && DoubleStream.of(changes)
                        .allMatch(change -> Math.abs(Math.IEEEremainder(change, least)) < 0.01 * least);
        return onGrid ? least : 0;
    }
}
