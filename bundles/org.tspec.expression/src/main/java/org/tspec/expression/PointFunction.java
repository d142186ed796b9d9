package org.tspec.expression;

import java.util.Arrays;
import java.util.function.ToIntFunction;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;

/**
 * An expression that was resolved once, to be computed at many single points without allocating. It gives what {@link
 * Evaluator} gives for a row, NaN included. It keeps scratch space, so one thread uses it at a time.
 */
@FunctionalInterface
public interface PointFunction {
    /** The value where each variable has the value in its slot. */
    double at(double[] slots);

    /**
     * Resolves an expression that looks at no other row.
     *
     * @param slotOf the slot of an {@link Expr.Variable}, or of {@link Expr.Time}
     */
    static PointFunction of(Expr expression, ToIntFunction<Expr> slotOf) {
        PointFunction[] operands = expression.operands().stream()
                .map(operand -> of(operand, slotOf))
                .toArray(PointFunction[]::new);
        return switch (expression) {
            case Expr.Literal(double value) -> _ -> value;
            case Expr.Time _, Expr.Variable _ -> {
                int slot = slotOf.applyAsInt(expression);
                yield slots -> slots[slot];
            }
            case Expr.Arithmetic arithmetic -> arithmetic(arithmetic, operands[0], operands[1]);
            case Expr.Comparison comparison -> comparison(comparison.operator(), operands[0], operands[1]);
            case Expr.Call call when call.function().isTimeless() -> call(call.function(), operands);
            case Expr.Call call -> signal(call.function(), operands, of(new Expr.Time(), slotOf));
            case Expr.Not _ -> slots -> 1 - operands[0].at(slots);
            case Expr.And _ -> connective(0, operands[0], operands[1]);
            case Expr.Or _ -> connective(1, operands[0], operands[1]);
            case Expr.Choice _ ->
                slots -> {
                    double condition = operands[0].at(slots);
                    return Double.isNaN(condition) ? Double.NaN : operands[condition != 0 ? 1 : 2].at(slots);
                };
            case Expr.TemporalFormula _, Expr.Measure _, Expr.Recorded _ ->
                throw new IllegalArgumentException(expression + " needs other rows");
        };
    }

    private static PointFunction arithmetic(Expr.Arithmetic arithmetic, PointFunction left, PointFunction right) {
        ArithmeticOperator operator = arithmetic.operator();
        double ticks = StepSize.NANOSECOND.ticksPerSecond();
        return arithmetic.onTimes()
                ? slots -> operator.applyToTimes(left.at(slots), right.at(slots), ticks)
                : slots -> operator.apply(left.at(slots), right.at(slots));
    }

    private static PointFunction comparison(ComparisonOperator operator, PointFunction left, PointFunction right) {
        return slots -> {
            double first = left.at(slots);
            double second = right.at(slots);
            return Double.isNaN(first) || Double.isNaN(second) ? Double.NaN : operator.holds(first, second) ? 1 : 0;
        };
    }

    /** {@code decisive} is the value by which one side settles the result. */
    private static PointFunction connective(double decisive, PointFunction left, PointFunction right) {
        return slots -> {
            double first = left.at(slots);
            if (first == decisive) {
                return decisive;
            }
            double second = right.at(slots);
            return second == decisive || !Double.isNaN(first) ? second : Double.NaN;
        };
    }

    private static PointFunction call(MathFunction function, PointFunction[] operands) {
        double[][] arguments = new double[operands.length][1];
        var point = new Grid(StepSize.NANOSECOND, 1);
        return slots -> {
            for (int index = 0; index < operands.length; index++) {
                arguments[index][0] = operands[index].at(slots);
            }
            return function.apply(arguments, point, 0);
        };
    }

    /** A step, a ramp or a pulse depends only on how far its times are from now, so now is moved to time 0. */
    private static PointFunction signal(MathFunction function, PointFunction[] times, PointFunction now) {
        if (function == MathFunction.DELAY || function == MathFunction.RATE) {
            throw new IllegalArgumentException(function + " needs other rows");
        }
        return call(
                function,
                Arrays.stream(times)
                        .<PointFunction>map(time -> slots -> time.at(slots) - now.at(slots))
                        .toArray(PointFunction[]::new));
    }
}
