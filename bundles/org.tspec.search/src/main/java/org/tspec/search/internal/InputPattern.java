package org.tspec.search.internal;

import static org.tspec.core.trace.SampleMath.peak;

import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Times;
import org.tspec.expression.MathFunction;
import org.tspec.search.SearchConfiguration;

/** The input of one channel in an initial test: a simple shape around zero. */
sealed interface InputPattern {
    /** A channel that stays at the operating point. */
    InputPattern ZERO = new Corners(0, List.of(0L));

    /** The amplitude, with its sign. */
    double height();

    InputPattern withHeight(double height);

    double[] sample(Grid grid);

    /**
     * A built-in pattern.
     *
     * @param cornersNanos rising times on the grid, after time 0: one for a step, two for a ramp that then holds, three
     *     for a triangle, four for a trapezoid
     */
    record Corners(double height, List<Long> cornersNanos) implements InputPattern {
        private static final List<String> SHAPES = List.of("step", "ramp", "triangle", "trapezoid");

        /** Draws the shape, the sign and the times. The first sample stays at zero, as the FMUs are initialised with it. */
        static InputPattern random(double amplitude, Grid grid, RandomGenerator random) {
            int corners = Math.min(1 + random.nextInt(SHAPES.size()), grid.rows() - 1);
            var times = new TreeSet<Long>();
            while (times.size() < corners) {
                times.add(grid.nanosAt(random.nextInt(1, grid.rows())));
            }
            return new Corners(random.nextBoolean() ? amplitude : -amplitude, List.copyOf(times));
        }

        /** With its corners at the samples nearest to some times. Those that fall together count as one. */
        static InputPattern at(double height, Grid grid, DoubleStream nanos) {
            return new Corners(
                    height,
                    nanos.mapToInt(time -> Math.clamp(grid.step().nearestRow(time), 1, grid.rows() - 1))
                            .sorted()
                            .distinct()
                            .mapToObj(grid::nanosAt)
                            .toList());
        }

        @Override
        public InputPattern withHeight(double other) {
            return new Corners(other, cornersNanos);
        }

        @Override
        public double[] sample(Grid grid) {
            int count = cornersNanos.size();
            double[] values = new double[grid.rows()];
            addRamp(values, 1, grid, cornersNanos.getFirst(), cornersNanos.get(Math.min(1, count - 1)));
            if (count > 2) {
                addRamp(values, -1, grid, cornersNanos.get(count - 2), cornersNanos.getLast());
            }
            for (int row = 0; row < values.length; row++) {
                values[row] *= height;
            }
            return values;
        }

        /** Adds a rise from 0 to {@code sign} between two times on the grid. */
        private static void addRamp(double[] values, int sign, Grid grid, long start, long end) {
            int top = (int) grid.step().nearestRow((double) end);
            for (int row = (int) grid.step().nearestRow((double) start) + 1; row < top; row++) {
                values[row] += sign * MathFunction.ramp(grid, row, Times.seconds(start), Times.seconds(end));
            }
            for (int row = top; row < values.length; row++) {
                values[row] += sign;
            }
        }

        @Override
        public String toString() {
            return height == 0
                    ? "0"
                    : SpecPrinter.number(height) + " * " + SHAPES.get(cornersNanos.size() - 1)
                            + cornersNanos.stream().map(Times::format).collect(Collectors.joining(", ", "(", ")"));
        }
    }

    /** One column of a user's pattern. */
    record UserDefined(double height, SearchConfiguration.Shape shape, String column) implements InputPattern {
        @Override
        public InputPattern withHeight(double other) {
            return new UserDefined(other, shape, column);
        }

        @Override
        public double[] sample(Grid grid) {
            double[] given = shape.columns().column(column);
            double[] moved = Arrays.stream(given).map(value -> value - given[0]).toArray();
            double peak = peak(moved);
            return peak == 0
                    ? moved
                    : Arrays.stream(moved).map(value -> height * (value / peak)).toArray();
        }

        @Override
        public String toString() {
            return SpecPrinter.number(height) + " * " + shape.name();
        }
    }
}
