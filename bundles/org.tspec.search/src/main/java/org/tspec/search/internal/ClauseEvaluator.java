package org.tspec.search.internal;

import java.util.function.Function;
import org.tspec.core.expression.ArithmeticOperator;
import org.tspec.core.expression.Evaluator;
import org.tspec.core.expression.Expr;
import org.tspec.core.expression.MathFunction;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Times;

/**
 * Gives the same bits as an {@link Evaluator}, several times as fast for what relations mostly are: sums, multiples and
 * delays of traces. A search spends most of its own time here.
 */
record ClauseEvaluator(Grid grid, Function<Expr.Variable, double[]> variables) {
    /** Whether a part of a clause is the same at every row. */
    static boolean isConstant(Expr part) {
        return switch (part) {
            case Expr.Literal _, Expr.Signal _, Expr.Headroom _ -> true;
            case Expr.Call call -> call.function().isTimeless() && hasConstantOperands(call);
            default -> !part.operands().isEmpty() && hasConstantOperands(part);
        };
    }

    private static boolean hasConstantOperands(Expr part) {
        return part.operands().stream().allMatch(ClauseEvaluator::isConstant);
    }

    double constant(Expr part) {
        return new Evaluator(new Grid(grid.stepNanos(), 1), variables).values(part)[0];
    }

    double[] values(Expr clause) {
        return switch (clause) {
            case Expr.Arithmetic(var operator, var left, var right, boolean onTimes)
            when !onTimes && operator == ArithmeticOperator.ADD -> sum(values(left), values(right));
            case Expr.Arithmetic(var operator, var left, var right, boolean onTimes)
            when !onTimes && operator == ArithmeticOperator.MULTIPLY && isConstant(left) ->
                product(constant(left), values(right));
            case Expr.Arithmetic(var operator, var left, var right, boolean onTimes)
            when !onTimes && operator == ArithmeticOperator.DIVIDE && isConstant(right) ->
                quotient(values(left), constant(right));
            case Expr.Call(var function, var arguments)
            when function == MathFunction.DELAY && isConstant(arguments.getLast()) && constant(arguments.getLast()) >= 0 ->
                delayed(values(arguments.getFirst()), constant(arguments.getLast()));
            default -> new Evaluator(grid, variables).values(clause);
        };
    }

    private static double[] sum(double[] left, double[] right) {
        double[] result = new double[left.length];
        for (int row = 0; row < result.length; row++) {
            result[row] = left[row] + right[row];
        }
        return result;
    }

    private static double[] product(double factor, double[] values) {
        double[] result = new double[values.length];
        for (int row = 0; row < result.length; row++) {
            result[row] = factor * values[row];
        }
        return result;
    }

    private static double[] quotient(double[] values, double divisor) {
        double[] result = new double[values.length];
        for (int row = 0; row < result.length; row++) {
            result[row] = values[row] / divisor;
        }
        return result;
    }

    private double[] delayed(double[] values, double seconds) {
        int rows = Math.clamp(Math.round((double) Times.nanos(seconds) / (double) grid.stepNanos()), 0, values.length);
        double[] result = new double[values.length];
        System.arraycopy(values, 0, result, rows, values.length - rows);
        return result;
    }
}
