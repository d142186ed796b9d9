package org.tspec.audit.internal;

import java.util.Arrays;
import java.util.List;
import org.tspec.core.trace.SampleMath;
import org.tspec.search.DeviationFilter;

/**
 * The values of the outputs that need no further explanation. A loop that is merely slow stays between the least and the
 * greatest of what its reference and the linear prediction were a short while ago. Its overshoot widens that band, and so
 * do the moves of the other references, and the symptoms that are known.
 *
 * @param window how long ago, in rows
 * @param widening a share of the band's width
 * @param margins for each output, in its unit
 * @param spans the width of each output's range
 */
record Envelope(int window, double widening, List<Double> margins, List<Double> spans) implements DeviationFilter {
    /** The share of another reference's move that may show in an output, both as shares of their ranges. */
    private static final double COUPLING = 0.5;

    @Override
    public double[][] explained(double[][] references, double[][] expected, double[][] actual) {
        int channels = actual.length;
        double[][] highs = new double[channels][];
        double[][] lows = new double[channels][];
        Arrays.setAll(highs, channel -> recent(1, references[channel], expected[channel]));
        Arrays.setAll(lows, channel -> recent(-1, references[channel], expected[channel]));
        double[][] explained = new double[channels][];
        Arrays.setAll(
                explained,
                channel -> SampleMath.of(actual[channel].length, row -> {
                    double margin = margins.get(channel);
                    for (int moved = 0; moved < channels; moved++) {
                        double share = (highs[moved][row] - lows[moved][row]) / spans.get(moved);
                        margin += (moved == channel ? widening : COUPLING) * share * spans.get(channel);
                    }
                    return Math.max(
                            lows[channel][row] - margin, Math.min(actual[channel][row], highs[channel][row] + margin));
                }));
        return explained;
    }

    /** The extreme of two signals on one side, over the last one to two windows. */
    private double[] recent(int side, double[] first, double[] second) {
        double[] extremes = new double[first.length];
        double earlier = Double.NEGATIVE_INFINITY;
        double current = Double.NEGATIVE_INFINITY;
        for (int row = 0; row < first.length; row++) {
            if (row % window == 0) {
                earlier = current;
                current = Double.NEGATIVE_INFINITY;
            }
            current = Math.max(current, Math.max(side * first[row], side * second[row]));
            extremes[row] = side * Math.max(earlier, current);
        }
        return extremes;
    }
}
