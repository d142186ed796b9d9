package org.tspec.expression;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntToDoubleFunction;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;

/**
 * Compiles expressions that are computed row by row while their signals are still being written. They give what an
 * {@link Evaluator} gives, and read no row after the one that is asked for, but for a rate at the first row.
 */
final class RowCompiler extends ExprVisitor<IntToDoubleFunction> {
    private static final Grid POINT = new Grid(StepSize.NANOSECOND, 1);

    private final Grid grid;
    private final Map<String, double[]> signals;

    RowCompiler(Grid grid, Map<String, double[]> signals) {
        super(grid.step());
        this.grid = grid;
        this.signals = signals;
    }

    @Override
    IntToDoubleFunction literal(double value) {
        return _ -> value;
    }

    @Override
    IntToDoubleFunction time() {
        return grid::secondsAt;
    }

    @Override
    IntToDoubleFunction variable(Expr.Variable variable) {
        double[] column = Objects.requireNonNull(signals.get(((Expr.Signal) variable).name()));
        return row -> column[row];
    }

    @Override
    IntToDoubleFunction recorded(Expr.Recorded recorded) {
        double[] column = recorded.sampler().apply(grid);
        return row -> column[row];
    }

    @Override
    Measurement measure(Expr.Measure measure) {
        throw new IllegalArgumentException(measure + " needs the whole run");
    }

    @Override
    IntToDoubleFunction combine(DoubleBinaryOperator operator, IntToDoubleFunction left, IntToDoubleFunction right) {
        return row -> {
            double first = left.applyAsDouble(row);
            return operator instanceof Connective connective && first == connective.decisive
                    ? first
                    : operator.applyAsDouble(first, right.applyAsDouble(row));
        };
    }

    @Override
    IntToDoubleFunction call(MathFunction function, List<IntToDoubleFunction> arguments) {
        if (function.readsOtherRows()) {
            return PastValues.of(function, arguments, grid);
        }
        Grid own = function.isTimeless() ? POINT : grid;
        double[][] columns = new double[arguments.size()][own.rows()];
        return row -> {
            int at = Math.min(row, own.rows() - 1);
            for (int index = 0; index < columns.length; index++) {
                columns[index][at] = arguments.get(index).applyAsDouble(row);
            }
            return function.apply(columns, own, at);
        };
    }

    @Override
    IntToDoubleFunction past(Expr.TemporalFormula formula, List<IntToDoubleFunction> operands) {
        return PastValues.of(formula, operands, grid);
    }

    @Override
    IntToDoubleFunction choice(
            IntToDoubleFunction condition, IntToDoubleFunction whenTrue, IntToDoubleFunction whenFalse) {
        return row -> {
            double truth = condition.applyAsDouble(row);
            return Double.isNaN(truth) ? truth : (truth != 0 ? whenTrue : whenFalse).applyAsDouble(row);
        };
    }
}
