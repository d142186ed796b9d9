package org.tspec.expression;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Times;

/**
 * What takes its value from earlier rows. Each row costs a constant time, whatever the window. The tester's {@code past.c}
 * is its twin.
 *
 * <p>The functions may be asked while a run goes on: of their operands, only the rows before the one that is asked for must
 * be final. A NaN stays in a count, in an integral and in the value of a temporal operator.
 */
final class PastValues {
    private PastValues() {}

    /** A function for which {@link MathFunction#readsOtherRows} holds. */
    static IntToDoubleFunction of(MathFunction function, List<IntToDoubleFunction> arguments, Grid grid) {
        IntToDoubleFunction value = arguments.getFirst();
        IntToDoubleFunction time = arguments.getLast();
        IntToDoubleFunction previous = row -> value.applyAsDouble(Math.max(0, row - 1));
        double step = grid.secondsAt(1);
        return switch (function) {
            case DELAY -> row -> delayed(value, time.applyAsDouble(row), grid, row);
            case RATE ->
                row -> grid.rows() < 2
                        ? Double.NaN
                        : (value.applyAsDouble(Math.max(1, row)) - previous.applyAsDouble(row)) / step;
            case PREVIOUS -> previous;
            case RISES -> row -> value.applyAsDouble(row) * (1 - previous.applyAsDouble(row));
            case CHANGES ->
                row -> ComparisonOperator.NOT_EQUAL.applyAsDouble(
                        value.applyAsDouble(row), previous.applyAsDouble(row));
            case HELD_FOR -> {
                IntToDoubleFunction stretch = stretch(value, grid);
                yield row -> {
                    double rows = stretch.applyAsDouble(row);
                    return Double.isNaN(rows) ? rows : grid.secondsAt(Math.max(0, (int) rows - 1));
                };
            }
            case COUNT -> {
                IntToDoubleFunction total = total(value, grid);
                yield arguments.size() == 1
                        ? total
                        : row -> count(total, row - grid.step().lastRow(Times.nanos(time.applyAsDouble(row))), row);
            }
            case INTEGRAL ->
                new Recurrence(
                        grid,
                        (row, before) -> before
                                + (value.applyAsDouble(row) + previous.applyAsDouble(row)) * (row == 0 ? 0 : step / 2));
            default -> throw new IllegalArgumentException(function + " reads no other row");
        };
    }

    /** The truth of a {@link Expr.Within} or a {@link Expr.Reach} whose window lies behind, given that of its operands. */
    static IntToDoubleFunction of(Expr.TemporalFormula formula, List<IntToDoubleFunction> operands, Grid grid) {
        SignedWindow window = switch (formula) {
            case Expr.Within within -> within.window();
            case Expr.Reach reach -> reach.window();
            case Expr.Guard _, Expr.Matches _, Expr.Shorthand _ -> SignedWindow.REST_OF_RUN;
        };
        if (window.toNanos() > 0) {
            throw new IllegalArgumentException(formula + " needs a monitor");
        }
        long first = window.firstRow(grid.step());
        long last = window.lastRow(grid.step());
        IntToDoubleFunction operand = operands.getLast();
        if (formula instanceof Expr.Within within && within.quantifier() == Expr.Quantifier.EVERY) {
            IntToDoubleFunction misses = total(row -> 1 - operand.applyAsDouble(row), grid);
            return row -> 1 - Math.signum(count(misses, row + first, row + last));
        }
        IntToDoubleFunction total = total(operand, grid);
        if (operands.size() == 1) {
            return row -> Math.signum(count(total, row + first, row + last));
        }
        IntToDoubleFunction stretch = stretch(operands.getFirst(), grid);
        return row -> {
            double held = stretch.applyAsDouble(row);
            return Double.isNaN(held)
                    ? held
                    : Math.signum(count(total, row + Math.max(first, (long) -held), row + last));
        };
    }

    private static double delayed(IntToDoubleFunction signal, double seconds, Grid grid, int row) {
        if (!(seconds >= 0)) {
            return Double.NaN;
        }
        long rows = MathFunction.delayRows(seconds, grid);
        return rows > row ? 0 : signal.applyAsDouble(row - (int) rows);
    }

    /** In how many rows so far a condition has held. */
    private static IntToDoubleFunction total(IntToDoubleFunction condition, Grid grid) {
        return new Recurrence(grid, (row, before) -> before + condition.applyAsDouble(row));
    }

    /** How many rows the present unbroken stretch of a condition has. */
    private static IntToDoubleFunction stretch(IntToDoubleFunction condition, Grid grid) {
        return new Recurrence(grid, (row, before) -> {
            double holds = condition.applyAsDouble(row);
            return holds == 0 ? 0 : before + holds;
        });
    }

    /** In how many of the rows from one to another, inclusive, the condition of a total holds. */
    private static double count(IntToDoubleFunction total, long from, long to) {
        return to < Math.max(0, from)
                ? 0
                : total.applyAsDouble((int) to) - (from > 0 ? total.applyAsDouble((int) from - 1) : 0);
    }

    /** Gives the value of a row from that of the row before, which for the first row is 0. */
    private interface Successor {
        double next(int row, double before);
    }

    /** Keeps the values of the rows before the latest one that was asked for. */
    private static final class Recurrence implements IntToDoubleFunction {
        private final double[] values;
        private final Successor successor;
        private int known;

        Recurrence(Grid grid, Successor successor) {
            values = new double[grid.rows()];
            this.successor = successor;
        }

        @Override
        public double applyAsDouble(int row) {
            for (; known < row; known++) {
                values[known] = compute(known);
            }
            return row < known ? values[row] : compute(row);
        }

        private double compute(int row) {
            return successor.next(row, row == 0 ? 0 : values[row - 1]);
        }
    }
}
