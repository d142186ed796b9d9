package org.tspec.expression.monitor;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.tspec.core.trace.TimeWindow;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Expr;

/** Temporal logic by its definitions, one row at a time, over the signal x on a grid of 10 ns. */
record NaiveMonitor(double[] x, boolean robust, boolean endsWithRun) {
    static final long STEP = 10;

    private static final double UNKNOWN = 0;

    /** No bounded window of a test reaches farther. */
    private static final int MOST_ROWS_AHEAD = 8;

    /** Robustness knows no rows after the end; for truth they are unknown. */
    NaiveMonitor(double[] x, boolean robust) {
        this(x, robust, robust);
    }

    /** Robustness over the rows that exist; or else truth as 1, -1, and 0 for "depends on later rows". */
    double at(Expr formula, int row) {
        if (row >= x.length) {
            return UNKNOWN;
        }
        return switch (formula) {
            case Expr.Comparison(var operator, var _, Expr.Literal(double bound)) -> atom(operator, x[row], bound);
            case Expr.Not(var operand) -> -at(operand, row);
            case Expr.And(var left, var right) -> Math.min(at(left, row), at(right, row));
            case Expr.Or(var left, var right) -> Math.max(at(left, row), at(right, row));
            case Expr.Always(var window, var operand) ->
                rows(window, row).mapToDouble(later -> at(operand, later)).min().orElse(Double.POSITIVE_INFINITY);
            case Expr.Eventually(var window, var operand) ->
                rows(window, row).mapToDouble(later -> at(operand, later)).max().orElse(Double.NEGATIVE_INFINITY);
            case Expr.Until(var window, var left, var right) ->
                rows(window, row)
                        .mapToDouble(later -> IntStream.range(row, later)
                                .mapToDouble(before -> at(left, before))
                                .reduce(at(right, later), Math::min))
                        .max()
                        .orElse(Double.NEGATIVE_INFINITY);
            case Expr.Unless(var left, var right) ->
                Math.max(
                        at(new Expr.Until(TimeWindow.REST_OF_RUN, left, right), row),
                        at(new Expr.Always(TimeWindow.REST_OF_RUN, left), row));
            case Expr.Whenever(var trigger, var response) ->
                IntStream.range(row, x.length)
                        .mapToDouble(later -> Math.max(-at(trigger, later), at(response, later)))
                        .min()
                        .orElseThrow();
            case Expr.Within(var quantifier, var window, var operand) -> {
                DoubleStream values =
                        rows(window.fromNanos(), window.toNanos(), row).mapToDouble(other -> at(operand, other));
                yield quantifier == Expr.Quantifier.EVERY
                        ? values.min().orElse(Double.POSITIVE_INFINITY)
                        : values.max().orElse(Double.NEGATIVE_INFINITY);
            }
            case Expr.Reach(var window, var left, var right) ->
                rows(window.fromNanos(), window.toNanos(), row)
                        .mapToDouble(other -> IntStream.rangeClosed(Math.min(row, other), Math.max(row, other))
                                .mapToDouble(between -> at(between == other ? right : left, between))
                                .min()
                                .orElseThrow())
                        .max()
                        .orElse(Double.NEGATIVE_INFINITY);
            case Expr.Guard(var trigger, var response) -> Math.max(-at(trigger, row), at(response, row));
            case Expr.Atom _, Expr.Choice _, Expr.Matches _ -> throw new IllegalArgumentException(formula.toString());
        };
    }

    private double atom(ComparisonOperator operator, double value, double bound) {
        boolean strict = operator == ComparisonOperator.LESS;
        if (robust) {
            return strict ? bound - value : value - bound;
        }
        return (strict ? value < bound : value >= bound) ? 1 : -1;
    }

    private IntStream rows(TimeWindow window, int row) {
        return rows(window.fromNanos(), window.toNanos(), row);
    }

    private IntStream rows(long fromNanos, long toNanos, int row) {
        int end = endsWithRun || toNanos == Long.MAX_VALUE ? x.length : x.length + MOST_ROWS_AHEAD;
        return IntStream.range(0, end)
                .filter(other -> (other - row) * STEP >= fromNanos && (other - row) * STEP <= toNanos);
    }
}
