package org.tspec.keras.internal.probe;

import java.util.Arrays;
import java.util.BitSet;
import org.tspec.keras.NetworkTask;
import org.tspec.keras.internal.data.AnswerComparator;
import org.tspec.keras.internal.network.Batch;

/**
 * Tells how much the values at one place in a network still say about the labels: each test is answered from the labels
 * of the three others whose values are nearest. What a layer blurs, as one that is too narrow or saturated does, no
 * later layer can recover, and no mutant either.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record NearestNeighbourProbe(AnswerComparator judge, double[][] labels) {
    private static final int VOTERS = 3;

    /** Differences within so many standard errors are put down to chance. */
    private static final double DOUBT = 2;

    /** The tests that their neighbours answer wrongly; none if there are too few to ask. */
    BitSet misjudged(Batch values, Runnable alive) {
        var misjudged = new BitSet();
        if (values.tests() <= VOTERS) {
            return misjudged;
        }
        float[][] distances = squaredDistances(values, alive);
        for (int test = 0; test < distances.length; test++) {
            int[] voters = nearest(distances[test], test);
            for (double[] row : labels) {
                if (Math.abs(vote(row, voters) - row[test]) > judge.tolerance()) {
                    misjudged.set(test);
                }
            }
        }
        return misjudged;
    }

    /** How many more tests are misjudged after a layer than before it, beyond chance; at least 0. */
    static double lost(BitSet before, BitSet after) {
        var differing = (BitSet) before.clone();
        differing.xor(after);
        return Math.max(0, after.cardinality() - before.cardinality() - DOUBT * Math.sqrt(differing.cardinality()));
    }

    /** Each value is measured in its own spread, as the next layer is free to scale it. */
    private static float[][] squaredDistances(Batch values, Runnable alive) {
        float[][] distances = new float[values.tests()][values.tests()];
        for (float[] row : values.rows()) {
            alive.run();
            float[] scaled = standardized(row);
            for (int test = 0; test < scaled.length; test++) {
                addSquares(distances[test], scaled, scaled[test]);
            }
        }
        return distances;
    }

    private static void addSquares(float[] sums, float[] row, float origin) {
        for (int other = 0; other < sums.length; other++) {
            sums[other] += (row[other] - origin) * (row[other] - origin);
        }
    }

    /** Empty for a row that is constant or not finite. */
    private static float[] standardized(float[] row) {
        double[] values = AnswerComparator.doubles(new float[][] {row})[0];
        double mean = Arrays.stream(values).sum() / values.length;
        double spread = Math.sqrt(Arrays.stream(values)
                        .map(value -> (value - mean) * (value - mean))
                        .sum()
                / values.length);
        float[] scaled = new float[spread > 0 ? row.length : 0];
        for (int test = 0; test < scaled.length; test++) {
            scaled[test] = (float) ((values[test] - mean) / spread);
        }
        return scaled;
    }

    /** The nearest first. Uses up the distances. */
    private static int[] nearest(float[] distances, int test) {
        distances[test] = Float.POSITIVE_INFINITY;
        int[] voters = new int[VOTERS];
        for (int voter = 0; voter < VOTERS; voter++) {
            for (int other = 0; other < distances.length; other++) {
                voters[voter] = distances[other] < distances[voters[voter]] ? other : voters[voter];
            }
            distances[voters[voter]] = Float.POSITIVE_INFINITY;
        }
        return voters;
    }

    /** The mean; or the class of the majority, and without one that of the nearest. */
    private double vote(double[] row, int[] voters) {
        if (judge.task() instanceof NetworkTask.Regression) {
            return (row[voters[0]] + row[voters[1]] + row[voters[2]]) / VOTERS;
        }
        return row[voters[1]] == row[voters[2]] ? row[voters[1]] : row[voters[0]];
    }
}
