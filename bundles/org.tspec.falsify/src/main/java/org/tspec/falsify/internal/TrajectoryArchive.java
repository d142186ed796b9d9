package org.tspec.falsify.internal;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.tspec.falsify.internal.UnitHypercube.Axis;

/** The latest simulations on a coarse grid, from which models of the dynamics are fitted. */
final class TrajectoryArchive {
    private static final int MOST_CELLS = 160;
    private static final int MOST_TRAJECTORIES = 200;

    private final UnitHypercube cube;
    private final Deque<Trajectory> trajectories = new ArrayDeque<>();

    /** The mean over each cell of each axis, and of each column of the margins. Nobody writes to the arrays. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    record Trajectory(double[][] inputs, double[][] margins) {
        /** The mean square of the difference between the inputs. */
        double distanceTo(Trajectory other) {
            double sum = 0;
            for (int axis = 0; axis < inputs.length; axis++) {
                for (int cell = 0; cell < inputs[axis].length; cell++) {
                    double difference = inputs[axis][cell] - other.inputs[axis][cell];
                    sum += difference * difference;
                }
            }
            return sum / (inputs.length * inputs[0].length);
        }
    }

    TrajectoryArchive(UnitHypercube cube) {
        this.cube = cube;
    }

    void add(ScoredPoint point) {
        Margins margins = point.margins();
        if (margins != null) {
            trajectories.addFirst(trajectory(point.point(), margins));
        }
        if (trajectories.size() > MOST_TRAJECTORIES) {
            trajectories.removeLast();
        }
    }

    /** At most so many, the nearest first, without those that have the same inputs. */
    List<Trajectory> near(Trajectory base, int count) {
        record Neighbour(Trajectory trajectory, double distance) {}
        return trajectories.stream()
                .map(other -> new Neighbour(other, base.distanceTo(other)))
                .filter(neighbour -> neighbour.distance() > 0)
                .sorted(Comparator.comparingDouble(Neighbour::distance))
                .limit(count)
                .map(Neighbour::trajectory)
                .toList();
    }

    Trajectory trajectory(double[] point, Margins margins) {
        int steps = Math.max(1, margins.rows() - 1);
        int cells = Math.ceilDiv(steps, Math.ceilDiv(steps, MOST_CELLS));
        return new Trajectory(
                inputs(point, cells),
                Arrays.stream(margins.columns())
                        .map(column -> means(column, cells))
                        .toArray(double[][]::new));
    }

    /** The cell whose step ends at a row. */
    static int cellOf(int row, int rows, int cells) {
        return row == 0 ? 0 : (row - 1) * cells / (rows - 1);
    }

    private static double[] means(double[] column, int cells) {
        double[] sums = new double[cells];
        int[] counts = new int[cells];
        for (int row = Math.min(1, column.length - 1); row < column.length; row++) {
            int cell = cellOf(row, column.length, cells);
            sums[cell] += column[row];
            counts[cell]++;
        }
        Arrays.setAll(sums, cell -> sums[cell] / counts[cell]);
        return sums;
    }

    double[][] inputs(double[] point, int cells) {
        return cube.axes().stream().map(axis -> means(axis, point, cells)).toArray(double[][]::new);
    }

    private static double[] means(Axis axis, double[] point, int cells) {
        double[] means = new double[cells];
        for (UnitHypercube.Block stretch : axis.pieces().stretches(point)) {
            double from = axis.timeOf(stretch.from()) * cells;
            double to = axis.timeOf(stretch.to()) * cells;
            for (int cell = (int) from; cell < to; cell++) {
                means[cell] += point[stretch.from()] * (Math.min(to, cell + 1.0) - Math.max(from, cell));
            }
        }
        return means;
    }
}
