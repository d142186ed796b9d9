package org.tspec.expression;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import org.tspec.core.trace.StepSize;

/**
 * Says which operation on numbers each kind of expression stands for. A subclass only carries these out: {@code
 * Evaluator} on whole columns, {@code RowCompiler} row by row, and {@code PointFunction} at single points.
 *
 * <p>A NaN spreads through comparisons and connectives too, so that it can never pass for true or false. Only the
 * branch of an {@code if} that is not taken, or a connective that its other side decides, may hide one.
 *
 * @param <T> the values of an expression, or what computes them
 */
abstract class ExprVisitor<T> {
    private final StepSize step;

    /** Arithmetic on times is exact for whole nanoseconds and for multiples of {@code step}. */
    ExprVisitor(StepSize step) {
        this.step = step;
    }

    /** "And" and "or", on truth values. */
    enum Connective implements DoubleBinaryOperator {
        AND(0),
        OR(1);

        /** The value by which one side settles the result, and which the result then has. */
        final double decisive;

        Connective(double decisive) {
            this.decisive = decisive;
        }

        @Override
        public double applyAsDouble(double left, double right) {
            return left == decisive || right == decisive ? decisive : Double.isNaN(left) ? left : right;
        }
    }

    static double pick(double condition, double whenTrue, double whenFalse) {
        return Double.isNaN(condition) ? Double.NaN : condition != 0 ? whenTrue : whenFalse;
    }

    final T visit(Expr expression) {
        return switch (expression) {
            case Expr.Literal(double value) -> literal(value);
            case Expr.Time _ -> time();
            case Expr.Variable variable -> variable(variable);
            case Expr.Recorded recorded -> recorded(recorded);
            case Expr.Measure measure -> literal(measure(measure).value());
            case Expr.Arithmetic(var operator, var left, var right, boolean onTimes) ->
                combine(onTimes ? onTimes(operator) : operator, visit(left), visit(right));
            case Expr.Comparison(var operator, var left, var right) -> combine(operator, visit(left), visit(right));
            case Expr.Call(var function, var arguments)
            when function == MathFunction.MIN || function == MathFunction.MAX -> pairwise(function, arguments);
            case Expr.Call(var function, var arguments) -> call(function, visit(arguments));
            case Expr.Lookup lookup -> combine((_, value) -> lookup.at(value), literal(0), visit(lookup.argument()));
            case Expr.Not(var operand) -> combine(ArithmeticOperator.SUBTRACT, literal(1), visit(operand));
            case Expr.And(var left, var right) -> combine(Connective.AND, visit(left), visit(right));
            case Expr.Or(var left, var right) -> combine(Connective.OR, visit(left), visit(right));
            case Expr.Choice(var condition, var whenTrue, var whenFalse) -> {
                T otherwise = visit(whenFalse); // First, so that a chain of "else if" holds few columns at once.
                yield choice(visit(condition), visit(whenTrue), otherwise);
            }
            case Expr.TemporalFormula formula -> past(formula, visit(formula.operands()));
        };
    }

    private List<T> visit(List<Expr> operands) {
        return operands.stream().map(this::visit).toList();
    }

    /** Holds two columns at once, however many arguments there are. */
    private T pairwise(MathFunction function, List<Expr> arguments) {
        T result = visit(arguments.getFirst());
        for (Expr argument : arguments.subList(1, arguments.size())) {
            result = call(function, List.of(result, visit(argument)));
        }
        return result;
    }

    private DoubleBinaryOperator onTimes(ArithmeticOperator operator) {
        return new TimeArithmetic(operator, step.ticksPerSecond());
    }

    /** An operator whose operands are times. */
    record TimeArithmetic(ArithmeticOperator operator, double ticksPerSecond) implements DoubleBinaryOperator {
        @Override
        public double applyAsDouble(double left, double right) {
            return operator.applyToTimes(left, right, ticksPerSecond);
        }
    }

    abstract T literal(double value);

    abstract T time();

    abstract T variable(Expr.Variable variable);

    abstract T recorded(Expr.Recorded recorded);

    abstract Measurement measure(Expr.Measure measure);

    abstract T combine(DoubleBinaryOperator operator, T left, T right);

    abstract T call(MathFunction function, List<T> arguments);

    /** The truth of a formula that looks back alone. */
    abstract T past(Expr.TemporalFormula formula, List<T> operands);

    /** Applies {@link #pick}. */
    abstract T choice(T condition, T whenTrue, T whenFalse);
}
