package org.tspec.assess.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import org.tspec.core.expression.Evaluator;
import org.tspec.core.expression.Expr;
import org.tspec.core.expression.Window;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Trace;

/** The value of a formula at each row of a trace, in one of two readings that share their operators. */
public final class Semantics {
    /** What the numbers mean. */
    public enum Reading {
        /** Discrete-time STL robustness, over the rows that exist. */
        ROBUSTNESS,
        /** Positive for true and negative for false; 0 where the answer depends on rows after the end. */
        TRUTH
    }

    private static final double UNKNOWN = 0;

    private final Evaluator evaluator;
    private final Grid grid;
    private final Reading reading;

    public Semantics(Trace trace, Reading reading) {
        this.evaluator = Evaluator.over(trace);
        this.grid = trace.grid();
        this.reading = reading;
    }

    public double[] values(Expr formula) {
        return switch (formula) {
            case Expr.Not(var operand) -> SlidingWindows.negate(values(operand));
            case Expr.And(var left, var right) ->
                SlidingWindows.combine(values(left), values(right), ignoringNaN(Math::min));
            case Expr.Or(var left, var right) ->
                SlidingWindows.combine(values(left), values(right), ignoringNaN(Math::max));
            case Expr.Choice(var condition, var whenTrue, var whenFalse) ->
                Evaluator.choose(evaluator.values(condition), values(whenTrue), values(whenFalse));
            case Expr.Always(var window, var operand) ->
                SlidingWindows.negate(eventually(window, SlidingWindows.negate(values(operand))));
            case Expr.Eventually(var window, var operand) -> eventually(window, values(operand));
            case Expr.Until(var window, var left, var right) -> until(window, values(left), values(right));
            case Expr.Whenever whenever -> values(asAlways(whenever));
            case Expr.Comparison(var operator, var left, var right)
            when reading == Reading.ROBUSTNESS ->
                SlidingWindows.combine(evaluator.values(left), evaluator.values(right), operator::robustness);
            default ->
                Arrays.stream(evaluator.values(formula))
                        .map(truth -> truth == 0 ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY)
                        .toArray();
        };
    }

    /** Where a NaN beside a guard would matter, {@link Scrutiny} has failed the formula already. */
    private static DoubleBinaryOperator ignoringNaN(DoubleBinaryOperator connective) {
        return (left, right) ->
                Double.isNaN(left) ? right : Double.isNaN(right) ? left : connective.applyAsDouble(left, right);
    }

    static Expr asAlways(Expr.Whenever whenever) {
        return new Expr.Always(Window.REST_OF_RUN, new Expr.Or(new Expr.Not(whenever.trigger()), whenever.response()));
    }

    private double[] eventually(Window window, double[] operand) {
        long last = window.lastRow(grid.stepNanos());
        double[] result = SlidingWindows.max(withoutNaN(operand), window.firstRow(grid.stepNanos()), last);
        if (isUncertainPastEnd(window)) {
            // A window that holds no row decides nothing either.
            long firstCut = window.missesGrid(grid.stepNanos()) ? 0 : Math.max(0, grid.rows() - last);
            for (int row = (int) firstCut; row < result.length; row++) {
                result[row] = Math.max(result[row], UNKNOWN);
            }
        }
        return result;
    }

    /** Within a window from a: left holds for a rows, left until right holds from there, and right holds in time. */
    private double[] until(Window window, double[] left, double[] right) {
        long first = window.firstRow(grid.stepNanos());
        double afterEnd = isUncertainPastEnd(window) ? UNKNOWN : Double.NEGATIVE_INFINITY;
        double[] unbounded = SlidingWindows.until(withoutNaN(left), withoutNaN(right), afterEnd);
        double[] beforeWindow = SlidingWindows.min(withoutNaN(left), 0, first - 1);
        double[] result = eventually(window, right);
        for (int row = 0; row < result.length; row++) {
            double fromWindow = first < result.length - row ? unbounded[row + (int) first] : afterEnd;
            result[row] = Math.min(result[row], Math.min(beforeWindow[row], fromWindow));
        }
        return result;
    }

    private boolean isUncertainPastEnd(Window window) {
        return reading == Reading.TRUTH && window.isBounded();
    }

    /** A NaN that is left lies in a row that does not count (see {@link Scrutiny}), and must not spoil the others. */
    private static double[] withoutNaN(double[] values) {
        return Arrays.stream(values)
                .map(value -> Double.isNaN(value) ? UNKNOWN : value)
                .toArray();
    }

    /** The rows from {@code first} to {@code last}, inclusive. */
    public record Rows(int first, int last) {}

    /** The first rows to blame for a formula that is false at {@code row}; none if something just never happened. */
    public Optional<Rows> firstViolation(Expr formula, int row) {
        return switch (formula) {
            case Expr.Always(var window, var operand) -> {
                Rows broken = firstFalseRows(values(operand), window, row);
                yield operand.isTemporal()
                        ? firstViolation(operand, broken.first()).or(() -> Optional.of(broken))
                        : Optional.of(broken);
            }
            case Expr.Whenever whenever -> firstViolation(asAlways(whenever), row);
            case Expr.And _ ->
                formula.operands().stream()
                        .filter(operand -> values(operand)[row] < 0)
                        .flatMap(operand -> firstViolation(operand, row).stream())
                        .min(Comparator.comparingInt(Rows::first));
            default -> formula.isTemporal() ? Optional.empty() : Optional.of(new Rows(row, row));
        };
    }

    private Rows firstFalseRows(double[] holds, Window window, int row) {
        int first = row + (int) window.firstRow(grid.stepNanos());
        while (holds[first] >= 0) {
            first++;
        }
        int last = first;
        while (last + 1 < holds.length && last - row < window.lastRow(grid.stepNanos()) && holds[last + 1] < 0) {
            last++;
        }
        return new Rows(first, last);
    }
}
