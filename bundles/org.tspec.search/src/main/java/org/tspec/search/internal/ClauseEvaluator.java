package org.tspec.search.internal;

import java.util.Arrays;
import java.util.function.Function;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Times;
import org.tspec.expression.ArithmeticOperator;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.expression.MathFunction;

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
        return new Evaluator(new Grid(grid.step(), 1), variables).values(part)[0];
    }

    double[] values(Expr clause) {
        return rows(clause).values();
    }

    /** @param own whether the array was made here, and so may be overwritten; any other may be a variable's */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    private record Rows(double[] values, boolean own) {
        double[] room() {
            return own ? values : new double[values.length];
        }
    }

    private Rows rows(Expr clause) {
        return switch (clause) {
            case Expr.Arithmetic(var operator, var left, var right, boolean onTimes)
            when !onTimes && operator == ArithmeticOperator.ADD -> sum(rows(left), rows(right));
            case Expr.Arithmetic(var operator, var left, var right, boolean onTimes)
            when !onTimes && operator == ArithmeticOperator.MULTIPLY && isConstant(left) ->
                product(constant(left), rows(right));
            case Expr.Arithmetic(var operator, var left, var right, boolean onTimes)
            when !onTimes && operator == ArithmeticOperator.DIVIDE && isConstant(right) ->
                quotient(rows(left), constant(right));
            case Expr.Call(var function, var arguments)
            when function == MathFunction.DELAY
                    && isConstant(arguments.getLast())
                    && constant(arguments.getLast()) >= 0 ->
                delayed(rows(arguments.getFirst()), constant(arguments.getLast()));
            default -> new Rows(new Evaluator(grid, variables).values(clause), false);
        };
    }

    private static Rows sum(Rows left, Rows right) {
        double[] first = left.values();
        double[] second = right.values();
        double[] result = (left.own() ? left : right).room();
        for (int row = 0; row < result.length; row++) {
            result[row] = first[row] + second[row];
        }
        return new Rows(result, true);
    }

    private static Rows product(double factor, Rows operand) {
        double[] values = operand.values();
        double[] result = operand.room();
        for (int row = 0; row < result.length; row++) {
            result[row] = factor * values[row];
        }
        return new Rows(result, true);
    }

    private static Rows quotient(Rows operand, double divisor) {
        double[] values = operand.values();
        double[] result = operand.room();
        for (int row = 0; row < result.length; row++) {
            result[row] = values[row] / divisor;
        }
        return new Rows(result, true);
    }

    private Rows delayed(Rows operand, double seconds) {
        double[] values = operand.values();
        int rows = Math.clamp(grid.step().nearestRow((double) Times.nanos(seconds)), 0, values.length);
        double[] result = operand.room();
        System.arraycopy(values, 0, result, rows, values.length - rows);
        Arrays.fill(result, 0, rows, 0);
        return new Rows(result, true);
    }
}
