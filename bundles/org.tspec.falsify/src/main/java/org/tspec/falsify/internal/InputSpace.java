package org.tspec.falsify.internal;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.expression.Expr;
import org.tspec.falsify.SearchVariable;
import org.tspec.falsify.internal.UnitHypercube.Axis;
import org.tspec.falsify.internal.UnitHypercube.Block;

/** Turns points of the cube into signals and parameters, all of which keep to the ranges and the rate limits. */
final class InputSpace {
    private final List<SearchVariable> variations;
    private final List<Scale> scales;
    private final Ports ports;
    private final Grid grid;
    private final UnitHypercube cube;

    InputSpace(List<SearchVariable> variations, Ports ports, Grid grid) {
        this.variations = variations;
        this.ports = ports;
        this.grid = grid;
        scales = variations.stream().map(each -> new Scale(each.domain())).toList();
        long end = Math.max(1, grid.nanosAt(grid.rows() - 1));
        var axes = new ArrayList<Axis>();
        for (SearchVariable variation : variations) {
            int from = axes.isEmpty() ? 0 : axes.getLast().pieces().to();
            double levels = scales.get(axes.size()).levels();
            axes.add(
                    switch (variation) {
                        case SearchVariable.Parameter _ -> new Axis(new Block(from, from + 1), 1, false, levels);
                        case SearchVariable.Input input -> {
                            int to = Math.toIntExact(from + input.period().firstRow(end) + (input.linear() ? 1 : 0));
                            yield new Axis(
                                    new Block(from, to),
                                    Math.min(1, input.period().nanos() / end),
                                    input.linear(),
                                    levels);
                        }
                    });
        }
        cube = new UnitHypercube(axes);
    }

    UnitHypercube cube() {
        return cube;
    }

    /** In the order of the cube's axes. */
    List<SearchVariable> variations() {
        return variations;
    }

    Scale scale(int axis) {
        return scales.get(axis);
    }

    Ports.In port(SearchVariable.Input input) {
        return ports.inputs().stream()
                .filter(port -> port.name().equals(input.name()))
                .findFirst()
                .orElseThrow();
    }

    /** The value that an input has where nothing drives it, or the nearest in its range. */
    double rest(SearchVariable.Input input) {
        double rest = port(input).restValue();
        var range = input.domain().range();
        return Double.isNaN(rest) ? range.middle() : Math.clamp(rest, range.low(), range.high());
    }

    /** The same for points that give the same values, as those that round to one whole number do. */
    UUID identity(double[] point) {
        ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * point.length);
        bytes.asDoubleBuffer().put(cube.snapped(point));
        return UUID.nameUUIDFromBytes(bytes.array());
    }

    /** How many different points there are; infinite unless all that varies is whole or has a range of one value. */
    double size() {
        return cube.axes().stream()
                .mapToDouble(axis -> StrictMath.pow(axis.levels(), axis.pieces().size()))
                .reduce(1, (one, other) -> one * other);
    }

    /** By name. */
    Map<String, Double> parameters(double[] point) {
        var parameters = new TreeMap<String, Double>();
        for (int axis = 0; axis < variations.size(); axis++) {
            if (variations.get(axis) instanceof SearchVariable.Parameter parameter) {
                parameters.put(parameter.name(), values(axis, point)[0]);
            }
        }
        return parameters;
    }

    /** The varied inputs, by name. A system with another timestep gets their samples held. */
    Map<String, Expr> drives(double[] point) {
        var drives = new HashMap<String, Expr>();
        for (int axis = 0; axis < variations.size(); axis++) {
            if (variations.get(axis) instanceof SearchVariable.Input input) {
                double[] values = values(axis, point);
                drives.put(input.name(), new Expr.Recorded(wanted -> held(signal(input, values), wanted)));
            }
        }
        return drives;
    }

    private double[] held(double[] signal, Grid wanted) {
        if (wanted.equals(grid)) {
            return signal;
        }
        double[] held = new double[wanted.rows()];
        Arrays.setAll(
                held, row -> signal[(int) Math.min(grid.step().lastRow(wanted.nanosAt(row)), signal.length - 1L)]);
        return held;
    }

    /** Of each piece. */
    double[] values(int axis, double[] point) {
        Block pieces = cube.axes().get(axis).pieces();
        double[] values = new double[pieces.size()];
        for (Block stretch : pieces.stretches(point)) {
            double value = scales.get(axis).value(cube.axes().get(axis).snapped(point[stretch.from()]));
            Arrays.fill(values, stretch.from() - pieces.from(), stretch.to() - pieces.from(), value);
        }
        return values;
    }

    /** The last sample is never stepped from, so it starts no piece of its own. */
    private double[] signal(SearchVariable.Input input, double[] values) {
        StepSize period = input.period();
        long end = grid.nanosAt(grid.rows() - 1);
        double mostChange = input.rate() * grid.step().seconds();
        double[] signal = new double[grid.rows()];
        for (int row = 0; row < signal.length; row++) {
            long now = grid.nanosAt(row);
            int piece = (int) Math.min(period.lastRow(now), values.length - (input.linear() ? 2L : 1L));
            double value = values[piece];
            if (input.linear()) {
                long start = period.nanosAt(piece);
                long length = Math.clamp(end - start, 1, period.nanosAt(piece + 1L) - start);
                value = Scale.between(value, values[piece + 1], (double) Math.max(0, now - start) / length);
            }
            if (row > 0) {
                signal[row] = Math.clamp(value, signal[row - 1] - mostChange, signal[row - 1] + mostChange);
            } else {
                // A rate limit starts from rest, so that the run does not begin with a jump.
                signal[row] = Double.isInfinite(mostChange) ? value : rest(input);
            }
        }
        return signal;
    }
}
