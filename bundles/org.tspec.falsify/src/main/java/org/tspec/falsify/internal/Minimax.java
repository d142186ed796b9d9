package org.tspec.falsify.internal;

import java.util.Arrays;

/**
 * Lowers the highest of several affine functions within a box, by accelerated projected gradients on a maximum that gets
 * ever less soft. It is far quicker than an exact solver, and its few digits are as many as the functions have.
 */
final class Minimax {
    private static final int ITERATIONS = 80;
    /** Functions further below the highest than this many temperatures are left out of a step. */
    private static final double NEGLIGIBLE = 8;

    private Minimax() {}

    /**
     * The moves from 0, each between its lowest and its highest. One that changes no function stays 0.
     *
     * @param values of each function at 0
     * @param slopes by function and variable
     */
    static double[] solve(double[] values, double[][] slopes, double[] lowest, double[] highest) {
        int size = lowest.length;
        double[] steepest = new double[size];
        double swing = 0;
        for (double[] function : slopes) {
            double range = 0;
            for (int index = 0; index < size; index++) {
                steepest[index] = Math.max(steepest[index], Math.abs(function[index]));
                range += Math.abs(function[index]) * (highest[index] - lowest[index]);
            }
            swing = Math.max(swing, range);
        }
        double[] moves = new double[size];
        double[] ahead = new double[size];
        double[] now = values;
        double[] atAhead = values.clone();
        double[] best = moves;
        double bestValue = highest(values);
        for (int iteration = 1; iteration <= ITERATIONS && swing > 0; iteration++) {
            double softness = 0.5 / iteration;
            double[] gradient = gradient(atAhead, slopes, size, softness * swing / 4);
            double[] next = new double[size];
            for (int index = 0; index < size; index++) {
                double pull = gradient[index] == 0 ? 0 : gradient[index] / steepest[index];
                double step = softness * (highest[index] - lowest[index]) * pull;
                next[index] = Math.clamp(ahead[index] - step, lowest[index], highest[index]);
            }
            double[] atNext = new double[values.length];
            Arrays.setAll(atNext, function -> values[function] + dot(slopes[function], next));
            double momentum = (iteration - 1.0) / (iteration + 2);
            extrapolate(moves, next, momentum, ahead);
            extrapolate(now, atNext, momentum, atAhead);
            moves = next;
            now = atNext;
            if (highest(now) <= bestValue) {
                bestValue = highest(now);
                best = moves;
            }
        }
        return best;
    }

    private static void extrapolate(double[] from, double[] to, double share, double[] result) {
        Arrays.setAll(result, index -> to[index] + share * (to[index] - from[index]));
    }

    private static double[] gradient(double[] values, double[][] slopes, int variables, double temperature) {
        double top = highest(values);
        double[] gradient = new double[variables];
        double total = 0;
        for (int function = 0; function < values.length; function++) {
            double below = values[function] == top ? 0 : (top - values[function]) / temperature;
            if (below < NEGLIGIBLE) {
                double weight = StrictMath.exp(-below);
                total += weight;
                for (int index = 0; index < variables; index++) {
                    gradient[index] += weight * slopes[function][index];
                }
            }
        }
        for (int index = 0; index < variables; index++) {
            gradient[index] /= total;
        }
        return gradient;
    }

    private static double highest(double[] values) {
        return Arrays.stream(values).max().orElse(0);
    }

    private static double dot(double[] one, double[] other) {
        double sum = 0;
        for (int index = 0; index < one.length; index++) {
            sum += one[index] * other[index];
        }
        return sum;
    }
}
