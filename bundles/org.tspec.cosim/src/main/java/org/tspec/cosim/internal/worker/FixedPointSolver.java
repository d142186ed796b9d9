package org.tspec.cosim.internal.worker;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.apache.commons.math3.linear.LUDecomposition;
import org.jspecify.annotations.Nullable;
import org.tspec.fmi.internal.binding.FmuFailure;

/**
 * Finds the values that a pass through a loop of FMUs gives back unchanged. Real values are found by a damped Newton
 * method, so the loop's gain may be beyond 1. The others take what the pass gives. The Jacobian is kept while it serves.
 */
final class FixedPointSolver {
    /** All three are shares of the largest magnitude that a value has had. */
    private static final double TOLERANCE = 1e-11;

    /** What is left where an FMU computes in single precision, or with a solver of its own. */
    private static final double NOISE = 1e-6;

    private static final double INCREMENT = 1e-4;

    /** What rounding may leave of a value that is 0. */
    private static final double ABSOLUTE_NOISE = 1e-12;

    /** A loop whose gain is this near to 1 has no solution, or many. Newton's method would run off to huge values. */
    private static final double SINGULAR = 1e-7;

    private static final int MOST_ITERATIONS = 100;
    private static final int MOST_HALVINGS = 30;

    private final double[][] reals;
    private final double[][] others;
    private final Pass pass;
    private final double[] scales;
    private final double[] discrete;
    private @Nullable DecompositionSolver jacobian;

    /** The latest solution. A pass amplifies its error, so the next search starts here and not at the cells. */
    private double @Nullable [] solution;

    private boolean moved;

    /** Reads the cells, and then overwrites them. */
    interface Pass {
        void run() throws FmuFailure;
    }

    /** Each value lies in a cell, an array of one. */
    FixedPointSolver(List<double[]> reals, List<double[]> others, Pass pass) {
        this.reals = reals.toArray(double[][]::new);
        this.others = others.toArray(double[][]::new);
        this.pass = pass;
        scales = new double[reals.size()];
        discrete = new double[others.size()];
    }

    /** Whether the latest solution differs from the one before. */
    boolean hasMoved() {
        return moved;
    }

    /** If it returns true, the last pass was at the solution. The first search starts from the values in the cells. */
    boolean solve() throws FmuFailure {
        double[] start = solution != null
                ? solution
                : Arrays.stream(reals)
                        .mapToDouble(cell -> Double.isFinite(cell[0]) ? cell[0] : 0)
                        .toArray();
        double[] values = start.clone();
        for (int round = 0; round < MOST_ITERATIONS; round++) {
            Arrays.setAll(discrete, index -> others[index][0]);
            if (!solveReals(values)) {
                return false;
            }
            if (IntStream.range(0, others.length).allMatch(index -> others[index][0] == discrete[index])) {
                Arrays.setAll(scales, index -> Math.max(scales[index], Math.abs(values[index])));
                moved = round > 0 || !isSmall(values, moved(values, start, -1), NOISE, ABSOLUTE_NOISE);
                solution = values;
                return true;
            }
        }
        return false;
    }

    private boolean solveReals(double[] values) throws FmuFailure {
        double[] residual = residualAt(values);
        for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
            if (isSmall(values, residual, TOLERANCE, 0)) {
                return true;
            }
            double[] weights = new double[values.length];
            for (int index = 0; index < weights.length; index++) {
                double size = Math.max(scales[index], Math.abs(values[index]) + Math.abs(residual[index]));
                weights[index] = size > 0 ? size : 1;
            }
            double norm = norm(residual, weights);
            if (!Double.isFinite(norm)) {
                return false;
            }
            boolean fresh = jacobian == null;
            DecompositionSolver linear = jacobian == null ? differentiate(values, residual, weights) : jacobian;
            double[] step = linear.isNonSingular()
                    ? linear.solve(new ArrayRealVector(residual, false)).toArray()
                    : residual;
            double[] trial = moved(values, step, 1);
            double[] after = residualAt(trial);
            boolean slow = !(norm(after, weights) < norm / 4);
            if (slow
                    && isSmall(trial, after, NOISE, ABSOLUTE_NOISE)
                    && (fresh || isSmall(values, residual, NOISE, 0))) {
                System.arraycopy(trial, 0, values, 0, values.length);
                return true;
            }
            jacobian = slow ? null : linear;
            for (int halving = 1; fresh && halving <= MOST_HALVINGS && !(norm(after, weights) < norm); halving++) {
                // Where no shorter step helps, a plain pass leads elsewhere.
                trial = halving < MOST_HALVINGS
                        ? moved(values, step, Math.scalb(1.0, -halving))
                        : moved(values, residual, 1);
                after = residualAt(trial);
            }
            if (fresh || norm(after, weights) < norm) {
                System.arraycopy(trial, 0, values, 0, values.length);
                residual = after;
            }
        }
        return false;
    }

    /** What a pass gives, minus what it was given. */
    private double[] residualAt(double[] values) throws FmuFailure {
        for (int index = 0; index < reals.length; index++) {
            reals[index][0] = values[index];
        }
        for (int index = 0; index < others.length; index++) {
            others[index][0] = discrete[index];
        }
        pass.run();
        double[] residual = new double[values.length];
        Arrays.setAll(residual, index -> reals[index][0] - values[index]);
        return residual;
    }

    /** The decomposition of the residual's negative Jacobian. */
    private DecompositionSolver differentiate(double[] values, double[] residual, double[] weights) throws FmuFailure {
        double[][] matrix = new double[values.length][values.length];
        for (int column = 0; column < values.length; column++) {
            double[] trial = values.clone();
            double size = Math.max(scales[column], Math.abs(values[column]));
            trial[column] += INCREMENT * (size > INCREMENT * weights[column] ? size : INCREMENT * weights[column]);
            double[] after = residualAt(trial);
            for (int row = 0; row < values.length; row++) {
                matrix[row][column] = (residual[row] - after[row]) / (trial[column] - values[column]);
            }
        }
        return new LUDecomposition(new Array2DRowRealMatrix(matrix, false), SINGULAR).getSolver();
    }

    private boolean isSmall(double[] values, double[] residual, double share, double least) {
        for (int index = 0; index < values.length; index++) {
            if (!(Math.abs(residual[index]) <= least + share * Math.max(scales[index], Math.abs(values[index])))) {
                return false;
            }
        }
        return true;
    }

    private static double norm(double[] residual, double[] weights) {
        double sum = 0;
        for (int index = 0; index < residual.length; index++) {
            sum += Math.pow(residual[index] / weights[index], 2);
        }
        return Math.sqrt(sum);
    }

    private static double[] moved(double[] values, double[] step, double share) {
        double[] moved = new double[values.length];
        Arrays.setAll(moved, index -> values[index] + share * step[index]);
        return moved;
    }
}
