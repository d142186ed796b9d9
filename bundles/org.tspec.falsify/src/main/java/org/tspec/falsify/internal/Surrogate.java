package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.tspec.falsify.internal.TrajectoryArchive.Trajectory;
import org.tspec.falsify.internal.UnitHypercube.Axis;
import org.tspec.falsify.internal.UnitHypercube.Block;

/**
 * Predicts an objective near one simulated point, and finds the point that it predicts to be best. A margin is
 * predicted as the simulated one plus the answer of its model, so the prediction is exact at that point.
 */
final class Surrogate {
    private static final int NEIGHBOURS = 8;
    private static final int MOST_NEIGHBOURS = 32;
    /** The numbers of blocks that a signal is tried in. */
    private static final int[] RESOLUTIONS = {1, 4, 16, 128, 1024};
    /** Limits the work: blocks of an axis times critical cells. */
    private static final int MOST_SLOPES = 50_000;
    /** The critical rows are chosen as if each margin had fallen by these shares of its reach. */
    private static final double[] OPTIMISM = {0, 0.3, 1};
    /** A coarser signal is preferred if it promises this share of the best gain. */
    private static final double ENOUGH = 0.75;

    private final UnitHypercube cube;
    private final TrajectoryArchive archive;
    private final double[] origin;
    private final Margins margins;
    private final MarginFormula formula;
    private final Trajectory base;
    private final int cells;
    private final Map<Integer, ResponseModel> models = new TreeMap<>();

    /** A point with its predicted score, and the rows that are critical in the prediction. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    record Prediction(double[] point, double score, List<BitSet> critical) {}

    /** A margin at a cell that must become negative. */
    private record Constraint(ResponseModel model, int cell, double margin) {}

    /** A block of an axis that moves as one. */
    private record Variable(int axis, Block block) {}

    Surrogate(UnitHypercube cube, TrajectoryArchive archive, double[] origin, Margins margins, int objective) {
        this.cube = cube;
        this.archive = archive;
        this.origin = origin;
        this.margins = margins;
        formula = margins.objectives().get(objective).formula();
        base = archive.trajectory(origin, margins);
        cells = base.inputs()[0].length;
        List<Trajectory> neighbours =
                archive.near(base, Math.min(NEIGHBOURS + cube.axes().size(), MOST_NEIGHBOURS));
        // A gate stays as it is in the simulation.
        formula.columns()
                .filter(column -> margins.kinds().get(column) != Margins.Kind.GATE)
                .forEach(column ->
                        models.put(column, ResponseModel.fit(column, margins.isOfWholeRun(column), base, neighbours)));
    }

    /**
     * The most promising points, the one to try first at the front.
     *
     * @param radius how far a coordinate may move; from 1 on, the signals keep nothing of their shape
     */
    List<Prediction> minima(double radius) {
        var reaches = new TreeMap<Integer, double[]>();
        models.forEach((column, model) -> reaches.put(column, model.reach(base.inputs(), radius)));
        List<BitSet> critical = Arrays.stream(OPTIMISM)
                .mapToObj(share -> changed(column -> Arrays.stream(Objects.requireNonNull(reaches.get(column)))
                                .map(reach -> share * reach)
                                .toArray())
                        .criticalRows(margins.columns().length))
                .distinct()
                .map(rows ->
                        Map.entry(rows, minimum(rows, RESOLUTIONS[2], radius).score()))
                .min(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
        var found = new ArrayList<Prediction>();
        for (int level = 0;
                level < RESOLUTIONS.length && (level == 0 || RESOLUTIONS[level - 1] < cube.longest());
                level++) {
            if (level > 0
                    && (long) RESOLUTIONS[level]
                                    * critical.stream()
                                            .mapToInt(rows -> Math.min(cells, rows.cardinality()))
                                            .sum()
                            > MOST_SLOPES) {
                break;
            }
            Prediction first = minimum(critical, RESOLUTIONS[level], radius);
            Prediction second =
                    first.critical().equals(critical) ? first : minimum(first.critical(), RESOLUTIONS[level], radius);
            found.add(second.score() < first.score() ? second : first);
        }
        double now = formula.evaluate(margins.columns()).robustness();
        double lowest = found.stream().mapToDouble(Prediction::score).min().orElseThrow();
        double wanted = Math.max(lowest, now - ENOUGH * (now - lowest));
        found.sort(Comparator.comparingDouble(each -> Math.max(each.score(), wanted)));
        return found;
    }

    /** The formula on the margins with a change at each cell, by column. */
    private MarginFormula.Evaluated changed(Function<Integer, double[]> changes) {
        double[][] columns = margins.columns().clone();
        int rows = margins.rows();
        for (int column : models.keySet()) {
            double[] change = changes.apply(column);
            double[] values = columns[column].clone();
            for (int row = margins.isOfWholeRun(column) ? 0 : 1; row < rows; row++) {
                values[row] += change[TrajectoryArchive.cellOf(row, rows, cells)];
            }
            columns[column] = values;
        }
        return formula.evaluate(columns);
    }

    private double[][] changes(double[] point) {
        double[][] inputs = archive.inputs(point, cells);
        Arrays.setAll(inputs, axis -> ResponseModel.minus(inputs[axis], base.inputs()[axis]));
        return inputs;
    }

    /** Lowers the highest of the critical margins, which is a linear program. */
    private Prediction minimum(List<BitSet> critical, int resolution, double radius) {
        int lastCell = 0;
        for (int column : models.keySet()) {
            int row = margins.isOfWholeRun(column)
                    ? margins.rows() - 1
                    : Math.max(0, critical.get(column).length() - 1);
            lastCell = Math.max(lastCell, TrajectoryArchive.cellOf(row, margins.rows(), cells));
        }
        List<Variable> variables = variables((lastCell + 0.99) / cells, resolution, radius < 1);
        double[] point = origin.clone();
        double[] start = variables.stream()
                .mapToDouble(each -> each.block().mean(origin))
                .toArray();
        variables.forEach(each -> each.block().fill(point, each.block().mean(origin)));
        List<Constraint> constraints = constraints(critical, changes(point));
        double[][] slopes = new double[constraints.size()][variables.size()];
        for (int index = 0; index < variables.size(); index++) {
            Variable variable = variables.get(index);
            Axis axis = cube.axes().get(variable.axis());
            double from = axis.timeOf(variable.block().from()) * cells;
            double to = axis.timeOf(variable.block().to()) * cells;
            for (int row = 0; row < slopes.length; row++) {
                Constraint constraint = constraints.get(row);
                slopes[row][index] = constraint.model().effect(variable.axis(), from, to, constraint.cell());
            }
        }
        double[] moves = Minimax.solve(
                constraints.stream().mapToDouble(Constraint::margin).toArray(),
                slopes,
                Arrays.stream(start).map(value -> -Math.min(radius, value)).toArray(),
                Arrays.stream(start).map(value -> Math.min(radius, 1 - value)).toArray());
        for (int index = 0; index < moves.length; index++) {
            variables.get(index).block().shift(point, moves[index]);
        }
        double[] snapped = cube.snapped(point);
        double[][] changes = changes(snapped);
        MarginFormula.Evaluated predicted =
                changed(column -> Objects.requireNonNull(models.get(column)).response(changes));
        return new Prediction(snapped, predicted.robustness(), predicted.criticalRows(margins.columns().length));
    }

    /** Equal blocks up to the horizon, of which the last lasts to the end. */
    private List<Variable> variables(double horizon, int resolution, boolean keepsSwitches) {
        var variables = new ArrayList<Variable>();
        for (int index = 0; index < cube.axes().size(); index++) {
            Block all = cube.axes().get(index).pieces();
            Block early = cube.axes().get(index).until(horizon);
            var starts = new TreeSet<Integer>();
            for (int block = 0; block < resolution; block++) {
                starts.add(early.from() + block * early.size() / resolution);
            }
            List<Block> stretches = all.stretches(origin);
            if (keepsSwitches) {
                stretches.stream()
                        .map(Block::from)
                        .filter(from -> from < early.to())
                        .forEach(starts::add);
            }
            for (int from : starts) {
                Integer next = starts.higher(from);
                variables.add(new Variable(index, new Block(from, next == null ? all.to() : next)));
            }
        }
        return variables;
    }

    /** Of the critical rows of a cell, the one with the highest margin stands for all. */
    private List<Constraint> constraints(List<BitSet> critical, double[][] changes) {
        var constraints = new ArrayList<Constraint>();
        models.forEach((column, model) -> {
            double[] response = model.response(changes);
            var highest = new TreeMap<Integer, Double>();
            critical.get(column).stream()
                    .forEach(row -> highest.merge(
                            TrajectoryArchive.cellOf(row, margins.rows(), cells),
                            margins.columns()[column][row],
                            Math::max));
            highest.forEach((cell, margin) -> constraints.add(new Constraint(model, cell, margin + response[cell])));
        });
        return constraints;
    }
}
