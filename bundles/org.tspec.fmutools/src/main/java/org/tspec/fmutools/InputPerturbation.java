package org.tspec.fmutools;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.simulation.Interval;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Trace;
import org.tspec.fmi.Variable;

/** A modest step of one input away from its start value, within its declared bounds. */
record InputPerturbation(Variable input, double from, double by) {
    /** Wider bounds stand for "any value", as the limits of a C type do. */
    private static final double WIDEST_RANGE = 1e9;

    /** So do bounds that are so many times wider than the start value, as those of a physical type are. */
    private static final double WIDEST_SHARE = 1000;

    /** An integer may select a mode, so it is moved only where bounds say that its neighbour is valid. An
     * enumeration moves to its next item. */
    static InputPerturbation of(Variable input) {
        double start = input.start();
        if (input.type() == Variable.Type.BOOLEAN) {
            return new InputPerturbation(input, start, start == 0 ? 1 : -1);
        }
        if (input.enumeration().isPresent()) {
            double next = input.enumeration().items().stream()
                    .map(EnumerationType.Item::value)
                    .filter(value -> value != start && value >= input.min() && value <= input.max())
                    .min(Comparator.comparing((Double value) -> value < start)
                            .thenComparingDouble(value -> Math.abs(value - start)))
                    .orElse(start);
            return new InputPerturbation(input, start, next - start);
        }
        if (input.type() == Variable.Type.INTEGER) {
            int towardsRoom = start < input.max() ? 1 : -1;
            return new InputPerturbation(input, start, hasRange(input) ? towardsRoom : 0);
        }
        Interval range = range(input);
        double by = Numbers.rounded(range.halfWidth() / 5, 1);
        return new InputPerturbation(input, start, start + by <= range.high() ? by : -by);
    }

    static InputPerturbation none(Variable input) {
        return new InputPerturbation(input, input.start(), 0);
    }

    static boolean hasRange(Variable input) {
        double width = input.max() - input.min();
        boolean ofItsType = input.type() == Variable.Type.REAL
                && Math.abs(input.start()) >= 1
                && width > WIDEST_SHARE * Math.abs(input.start());
        return width > 0 && width < WIDEST_RANGE && !ofItsType;
    }

    /** The declared range of a real, or else a guess around its start value. */
    static Interval range(Variable input) {
        if (hasRange(input)) {
            return new Interval(input.min(), input.max());
        }
        double start = input.start();
        double reach = start == 0 ? 1 : Math.abs(start) / 2;
        return new Interval(
                Math.min(start, Math.max(input.min(), Numbers.rounded(start - reach, 3))),
                Math.max(start, Math.min(input.max(), Numbers.rounded(start + reach, 3))));
    }

    /** The sample at which the steps set in: after a fifth of the run. */
    static int row(Grid grid) {
        return Math.max(1, (grid.rows() - 1) / 5);
    }

    /** Moves each input as {@code drive} says. */
    static Stimulus stimulus(List<Variable> inputs, Function<Variable, InputPerturbation> drive, Grid grid) {
        var columns = new LinkedHashMap<String, double[]>();
        inputs.forEach(input -> columns.put(input.name(), drive.apply(input).samples(grid)));
        return new Stimulus(new Trace(grid, columns), Map.of());
    }

    private double[] samples(Grid grid) {
        return IntStream.range(0, grid.rows())
                .mapToDouble(row -> row < row(grid) ? from : from + by)
                .toArray();
    }
}
