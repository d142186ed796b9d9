package org.tspec.expression.monitor;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Tolerance;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;

/** The values that a baseline allows at each row. All are NaN at a row for which the baseline has none. */
final class ToleranceBand {
    private final Tolerance tolerance;
    private final double[] expected;

    /** The baseline's extremes within the tolerances in time. */
    private final double[] least;

    private final double[] most;

    /** The band of a baseline that is moved so many rows later. */
    ToleranceBand(Expr.Matches matches, Evaluator evaluator, int shift) {
        tolerance = matches.tolerance();
        Grid grid = evaluator.grid();
        long behind = grid.step().lastRow(tolerance.laggingNanos());
        long ahead = grid.step().lastRow(tolerance.leadingNanos());
        // A table may go on after the run, and a signal that leads is compared with that part too.
        double[] source = matches.baseline() instanceof Expr.Recorded(var sampler, var _)
                ? sampler.apply(new Grid(grid.step(), grid.rows() + (int) Math.min(ahead, grid.rows())))
                : evaluator.values(matches.baseline());
        double[] baseline = IntStream.range(-shift, source.length - shift)
                .mapToDouble(row -> row >= 0 && row < source.length ? source[row] : Double.NaN)
                .toArray();
        expected = Arrays.copyOf(baseline, grid.rows());
        least = ColumnMath.slidingMin(
                ColumnMath.replaceNaN(baseline.clone(), Double.POSITIVE_INFINITY), -behind, ahead);
        most = ColumnMath.slidingMax(ColumnMath.replaceNaN(baseline, Double.NEGATIVE_INFINITY), -behind, ahead);
    }

    /** Takes the baseline's value at one row away. */
    ToleranceBand without(int row) {
        expected[row] = Double.NaN;
        return this;
    }

    double[] expected() {
        return expected;
    }

    double[] lower() {
        return column(row -> least[row] - tolerance.at(least[row]));
    }

    double[] upper() {
        return column(row -> most[row] + tolerance.at(most[row]));
    }

    /** The distance to the nearer edge, which is negative outside. */
    double[] margins(double[] actual) {
        return column(row -> Math.min(
                tolerance.at(least[row]) - (least[row] - actual[row]),
                tolerance.at(most[row]) - (actual[row] - most[row])));
    }

    private double[] column(IntToDoubleFunction value) {
        return IntStream.range(0, expected.length)
                .mapToDouble(row -> Double.isNaN(expected[row]) ? Double.NaN : value.applyAsDouble(row))
                .toArray();
    }
}
