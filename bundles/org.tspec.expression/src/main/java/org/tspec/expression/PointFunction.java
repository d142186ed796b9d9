package org.tspec.expression;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToIntFunction;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;

/**
 * An expression that was compiled once, to be computed at many single points without allocating. It gives what an
 * {@code Evaluator} gives for a row, NaN included. It keeps scratch space, so one thread uses it at a time.
 */
@FunctionalInterface
public interface PointFunction {
    /** The value where each variable has the value in its slot. */
    double at(double[] slots);

    /**
     * Compiles an expression that looks at no other row.
     *
     * @param slotOf the slot of an {@link Expr.Variable}, or of {@link Expr.Time}
     */
    static PointFunction of(Expr expression, ToIntFunction<Expr> slotOf) {
        return new PointCompiler(slotOf).visit(expression);
    }

    /** Its functions skip an operand that cannot matter. */
    final class PointCompiler extends ExprVisitor<PointFunction> {
        private static final Grid POINT = new Grid(StepSize.NANOSECOND, 1);

        private final ToIntFunction<Expr> slotOf;

        private record Constant(double value) implements PointFunction {
            @Override
            public double at(double[] slots) {
                return value;
            }
        }

        private PointCompiler(ToIntFunction<Expr> slotOf) {
            super(POINT.step());
            this.slotOf = slotOf;
        }

        @Override
        PointFunction literal(double value) {
            return new Constant(value);
        }

        @Override
        PointFunction time() {
            return slot(slotOf.applyAsInt(new Expr.Time()));
        }

        @Override
        PointFunction variable(Expr.Variable variable) {
            return slot(slotOf.applyAsInt(variable));
        }

        private static PointFunction slot(int slot) {
            return slots -> slots[slot];
        }

        @Override
        PointFunction recorded(Expr.Recorded recorded) {
            throw needsOtherRows(recorded);
        }

        @Override
        Measurement measure(Expr.Measure measure) {
            throw needsOtherRows(measure);
        }

        @Override
        PointFunction past(Expr.TemporalFormula formula, List<PointFunction> operands) {
            throw needsOtherRows(formula);
        }

        private static IllegalArgumentException needsOtherRows(Object part) {
            return new IllegalArgumentException(part + " needs other rows");
        }

        @Override
        PointFunction combine(DoubleBinaryOperator operator, PointFunction left, PointFunction right) {
            if (operator instanceof Connective connective) {
                return slots -> {
                    double first = left.at(slots);
                    return first == connective.decisive
                            ? connective.decisive
                            : connective.applyAsDouble(first, right.at(slots));
                };
            }
            // Each kind has a call site of its own, where the JIT inlines it. Solving a game is mostly these calls.
            if (operator instanceof ComparisonOperator comparison) {
                return slots -> comparison.applyAsDouble(left.at(slots), right.at(slots));
            }
            return left instanceof Constant(double value)
                    ? slots -> operator.applyAsDouble(value, right.at(slots))
                    : slots -> operator.applyAsDouble(left.at(slots), right.at(slots));
        }

        /** A step, a ramp or a pulse depends only on how far its times are from now, so now is moved to time 0. */
        @Override
        PointFunction call(MathFunction function, List<PointFunction> arguments) {
            if (function.readsOtherRows()) {
                throw needsOtherRows(function);
            }
            PointFunction[] operands = arguments.stream()
                    .map(each -> function.isTimeless() ? each : combine(ArithmeticOperator.SUBTRACT, each, time()))
                    .toArray(PointFunction[]::new);
            double[][] values = new double[operands.length][1];
            return slots -> {
                for (int index = 0; index < operands.length; index++) {
                    values[index][0] = operands[index].at(slots);
                }
                return function.apply(values, POINT, 0);
            };
        }

        @Override
        PointFunction choice(PointFunction condition, PointFunction whenTrue, PointFunction whenFalse) {
            return slots -> {
                double truth = condition.at(slots);
                return pick(truth, truth != 0 ? whenTrue.at(slots) : 0, truth == 0 ? whenFalse.at(slots) : 0);
            };
        }
    }
}
