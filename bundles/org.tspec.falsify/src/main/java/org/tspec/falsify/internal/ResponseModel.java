package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.tspec.falsify.internal.TrajectoryArchive.Trajectory;

/**
 * How one margin answers changes of the inputs near a trajectory: a linear model (ARX) on the coarse grid.
 *
 * <p>It is fitted to the differences between that trajectory and its neighbours, in which all that they have in common
 * cancels: the initial transient, drives and references. Each difference gives an equation for every cell.
 */
final class ResponseModel {
    private static final int MOST_ORDER = 6;
    private static final int ALL_SPANS = Integer.MAX_VALUE;
    /** The simplest first. A later one is taken if it simulates the data clearly better. */
    private static final List<Structure> STRUCTURES = List.of(
            new Structure(1, 2),
            new Structure(2, 3),
            new Structure(0, ALL_SPANS),
            new Structure(1, ALL_SPANS),
            new Structure(MOST_ORDER, 5),
            new Structure(MOST_ORDER, ALL_SPANS));

    /** Beyond the first lags, an input is summed over spans that grow by this factor. */
    private static final double SPAN_GROWTH = 1.7;
    /** With more axes they grow faster, as the work of a fit goes by the square of all their spans. */
    private static final int FEW_AXES = 10;

    private static final double FAST_SPAN_GROWTH = 4;

    /** The share of a simpler model's error that a model must get below. */
    private static final double BETTER = 0.7;

    private static final double BETTER_ON_FEW_DATA = 0.2;
    /** A difference weighs by this power of its inverse mean square, so that the near ones count most. */
    private static final double NEARNESS_POWER = 1.5;

    private static final double RIDGE = 1e-3;
    /** The weight of a trajectory's own course, beside that of one difference. */
    private static final double OWN_WEIGHT = 0.02;

    /** By axis and lag: the change of the margin after a unit change of the axis in one cell. */
    private final double[][] impulses;
    /** By axis: the sums of the first 0, 1, 2 and more of those. */
    private final double[][] steps;

    private final boolean ofWholeRun;

    /** How many of its own past values a model uses, and how many spans of each input. */
    private record Structure(int order, int spans) {}

    /** The equations of one difference: the margin at each cell, and the regressors of each. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    private record Equations(double weight, int first, double[] margin, double[][] regressors) {}

    private ResponseModel(double[][] impulses, boolean ofWholeRun) {
        this.impulses = impulses;
        this.ofWholeRun = ofWholeRun;
        steps = Arrays.stream(impulses).map(ResponseModel::sums).toArray(double[][]::new);
    }

    /** {@code ofWholeRun} tells that the margin is one figure, which is known at the last cell. */
    static ResponseModel fit(int column, boolean ofWholeRun, Trajectory base, List<Trajectory> neighbours) {
        int cells = base.margins()[column].length;
        int axes = base.inputs().length;
        int[] lags = lags(cells, axes <= FEW_AXES ? SPAN_GROWTH : FAST_SPAN_GROWTH);
        var data = new ArrayList<Equations>();
        for (Trajectory other : neighbours) {
            double[][] inputs = new double[axes][];
            Arrays.setAll(inputs, axis -> minus(other.inputs()[axis], base.inputs()[axis]));
            double[] margin = minus(other.margins()[column], base.margins()[column]);
            double weight =
                    StrictMath.pow(base.distanceTo(neighbours.getFirst()) / base.distanceTo(other), NEARNESS_POWER);
            data.add(equations(weight, ofWholeRun ? cells - 1 : 0, margin, inputs, lags));
        }
        if (!ofWholeRun && neighbours.size() < 2 * axes) {
            // Too few differences: take the trajectory as a change from rest, with every axis at its low end.
            double[] own = base.margins()[column];
            double[] margin = Arrays.stream(own).map(value -> value - own[0]).toArray();
            double size = neighbours.isEmpty() ? 1 : base.distanceTo(neighbours.getFirst());
            data.add(equations(OWN_WEIGHT * size, 0, margin, base.inputs(), lags));
        }
        double[][] normal = normalEquations(data, MOST_ORDER + axes * (lags.length - 1));
        double[] best = new double[normal.length - 1];
        double none = error(best, data);
        double leastError = none;
        double clearly = neighbours.size() < axes ? BETTER_ON_FEW_DATA : BETTER;
        for (Structure structure : ofWholeRun ? List.of(new Structure(0, ALL_SPANS)) : STRUCTURES) {
            double[] coefficients = solve(
                    normal,
                    index -> index < MOST_ORDER
                            ? index < structure.order()
                            : (index - MOST_ORDER) % (lags.length - 1) < structure.spans());
            double error = error(coefficients, data);
            if (error < leastError * (leastError == none ? 1 : clearly)) {
                best = coefficients;
                leastError = error;
            }
        }
        return new ResponseModel(impulses(best, axes, lags, cells), ofWholeRun);
    }

    /** The change of the margin at a cell, if an axis rises by 1 from one time to another. Times are in cells. */
    double effect(int axis, double from, double to, int cell) {
        int now = ofWholeRun ? impulses[axis].length : cell + 1;
        return step(axis, now - from) - step(axis, now - to);
    }

    private double step(int axis, double age) {
        int whole = Math.min((int) age, impulses[axis].length - 1);
        return age <= 0 ? 0 : steps[axis][whole] + (age - whole) * impulses[axis][whole];
    }

    /** The change of the margin at each cell, for a change of each axis at each cell. */
    double[] response(double[][] changes) {
        double[] response = new double[changes[0].length];
        for (int axis = 0; axis < changes.length; axis++) {
            double[] impulse = impulses[axis];
            for (int cell = 0; cell < response.length; cell++) {
                double change = changes[axis][cell];
                for (int lag = 0; change != 0 && cell + lag < response.length; lag++) {
                    response[cell + lag] += change * impulse[lag];
                }
            }
        }
        return spread(response);
    }

    /** The lowest change of the margin at each cell on its own, if no axis moves further than a radius. */
    double[] reach(double[][] inputs, double radius) {
        double[] reach = new double[inputs[0].length];
        for (int axis = 0; axis < inputs.length; axis++) {
            double[] impulse = impulses[axis];
            for (int cell = 0; cell < reach.length; cell++) {
                double down = -Math.min(radius, inputs[axis][cell]);
                double up = Math.min(radius, 1 - inputs[axis][cell]);
                for (int lag = 0; cell + lag < reach.length; lag++) {
                    reach[cell + lag] += impulse[lag] * (impulse[lag] > 0 ? down : up);
                }
            }
        }
        return spread(reach);
    }

    private double[] spread(double[] changes) {
        if (ofWholeRun) {
            Arrays.fill(changes, changes[changes.length - 1]);
        }
        return changes;
    }

    /** Where the spans of lags begin, and where the last ends. */
    private static int[] lags(int cells, double growth) {
        return IntStream.concat(
                        IntStream.iterate(0, lag -> lag < cells, lag -> Math.max(lag + 1, (int) (lag * growth))),
                        IntStream.of(cells))
                .toArray();
    }

    private static Equations equations(double weight, int first, double[] margin, double[][] inputs, int[] lags) {
        int spans = lags.length - 1;
        double[][] sums = Arrays.stream(inputs).map(ResponseModel::sums).toArray(double[][]::new);
        double[][] regressors = new double[margin.length][MOST_ORDER + inputs.length * spans + 1];
        for (int cell = first; cell < margin.length; cell++) {
            double[] row = regressors[cell];
            for (int lag = 1; lag <= Math.min(MOST_ORDER, cell); lag++) {
                row[lag - 1] = margin[cell - lag];
            }
            for (int axis = 0; axis < inputs.length; axis++) {
                for (int span = 0; span < spans && lags[span] <= cell; span++) {
                    row[MOST_ORDER + axis * spans + span] =
                            sums[axis][cell + 1 - lags[span]] - sums[axis][Math.max(0, cell + 1 - lags[span + 1])];
                }
            }
            row[row.length - 1] = margin[cell];
        }
        return new Equations(weight, first, margin, regressors);
    }

    /** The lower triangle, with the right-hand side as the last row. */
    private static double[][] normalEquations(List<Equations> data, int unknowns) {
        double[][] normal = new double[unknowns + 1][unknowns + 1];
        for (Equations equations : data) {
            for (double[] row : equations.regressors()) {
                addProducts(equations.weight(), row, normal);
            }
        }
        return normal;
    }

    private static void addProducts(double weight, double[] row, double[][] normal) {
        for (int one = 0; one < row.length; one++) {
            double weighted = weight * row[one];
            double[] sums = normal[one];
            for (int other = 0; weighted != 0 && other <= one; other++) {
                sums[other] += weighted * row[other];
            }
        }
    }

    /** Ridge regression on regressors of equal size. The coefficients of the unused ones are 0. */
    private static double[] solve(double[][] normal, IntPredicate used) {
        int unknowns = normal.length - 1;
        double[] scales = new double[unknowns];
        Arrays.setAll(
                scales,
                index -> !used.test(index) || !(normal[index][index] > 1e-100)
                        ? 0
                        : 1 / Math.sqrt(normal[index][index]));
        double[][] matrix = new double[unknowns][unknowns];
        double[] right = new double[unknowns];
        for (int one = 0; one < unknowns; one++) {
            for (int other = 0; other < one; other++) {
                matrix[one][other] = normal[one][other] * scales[one] * scales[other];
                matrix[other][one] = matrix[one][other];
            }
            matrix[one][one] = 1 + (one < MOST_ORDER ? 1e-8 : RIDGE);
            right[one] = normal[unknowns][one] * scales[one];
        }
        double[] solution = new CholeskyDecomposition(new Array2DRowRealMatrix(matrix, false), 0, 0)
                .getSolver()
                .solve(new ArrayRealVector(right, false))
                .toArray();
        Arrays.setAll(solution, index -> solution[index] * scales[index]);
        return solution;
    }

    /** Of a free run on the inputs alone, which an unstable model cannot hide in. */
    private static double error(double[] coefficients, List<Equations> data) {
        double error = 0;
        for (Equations equations : data) {
            double[] simulated = new double[equations.margin().length];
            for (int cell = equations.first(); cell < simulated.length; cell++) {
                double[] row = equations.regressors()[cell];
                double value = fromPast(coefficients, simulated, cell);
                for (int index = MOST_ORDER; index < coefficients.length; index++) {
                    value += coefficients[index] * row[index];
                }
                simulated[cell] = value;
                error += equations.weight()
                        * (value - equations.margin()[cell])
                        * (value - equations.margin()[cell]);
            }
        }
        return error;
    }

    private static double fromPast(double[] coefficients, double[] values, int cell) {
        double sum = 0;
        for (int lag = 1; lag <= Math.min(MOST_ORDER, cell); lag++) {
            sum += coefficients[lag - 1] * values[cell - lag];
        }
        return sum;
    }

    private static double[][] impulses(double[] coefficients, int axes, int[] lags, int cells) {
        int spans = lags.length - 1;
        double[][] impulses = new double[axes][cells];
        for (int axis = 0; axis < axes; axis++) {
            for (int span = 0; span < spans; span++) {
                for (int lag = lags[span]; lag < lags[span + 1]; lag++) {
                    impulses[axis][lag] = coefficients[MOST_ORDER + axis * spans + span]
                            + fromPast(coefficients, impulses[axis], lag);
                }
            }
        }
        return impulses;
    }

    private static double[] sums(double[] values) {
        double[] sums = new double[values.length + 1];
        for (int index = 0; index < values.length; index++) {
            sums[index + 1] = sums[index] + values[index];
        }
        return sums;
    }

    static double[] minus(double[] left, double[] right) {
        double[] difference = new double[left.length];
        Arrays.setAll(difference, index -> left[index] - right[index]);
        return difference;
    }
}
