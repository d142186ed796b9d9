package org.tspec.falsify.internal;

import java.util.Arrays;

/**
 * Lowers the highest of several affine functions within a box, by the method of Frank and Wolfe on a soft maximum. It is
 * far quicker than an exact solver, and its few digits are as many as the functions have.
 */
final class Minimax {
    private static final int ITERATIONS = 20;
    /** Each starts from the best so far, in a box that is so much smaller. */
    private static final double[] STAGES = {1, 0.4, 0.15, 0.05};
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
        double[] moves = new double[lowest.length];
        for (double size : values.length == 1 ? new double[] {1} : STAGES) {
            double[] now = new double[values.length];
            double[] down = new double[moves.length];
            double[] up = new double[moves.length];
            Arrays.setAll(now, function -> values[function] + dot(slopes[function], moves));
            Arrays.setAll(
                    down, index -> Math.max(lowest[index] - moves[index], size * (lowest[index] - highest[index])));
            Arrays.setAll(
                    up, index -> Math.min(highest[index] - moves[index], size * (highest[index] - lowest[index])));
            double[] further = descend(now, slopes, down, up);
            Arrays.setAll(moves, index -> moves[index] + further[index]);
        }
        return moves;
    }

    private static double[] descend(double[] values, double[][] slopes, double[] lowest, double[] highest) {
        double[] moves = new double[lowest.length];
        double[] now = values.clone();
        double[] best = moves.clone();
        double bestValue = highest(now);
        double swing = 0;
        for (int iteration = 0; iteration < (values.length == 1 ? 1 : ITERATIONS); iteration++) {
            double[] gradient = gradient(now, slopes, moves.length, swing / (2 * (iteration + 1)));
            double share = 2.0 / (iteration + 2);
            double[] corner = new double[moves.length];
            for (int index = 0; index < moves.length; index++) {
                corner[index] = gradient[index] > 0 ? lowest[index] : gradient[index] < 0 ? highest[index] : 0;
                moves[index] += share * (corner[index] - moves[index]);
            }
            if (iteration == 0) {
                swing = -dot(gradient, corner);
            }
            for (int function = 0; function < now.length; function++) {
                now[function] += share * (values[function] + dot(slopes[function], corner) - now[function]);
            }
            if (highest(now) < bestValue) {
                bestValue = highest(now);
                best = moves.clone();
            }
        }
        return best;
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
