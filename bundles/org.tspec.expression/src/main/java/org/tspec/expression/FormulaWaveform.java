package org.tspec.expression;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Waveform;

/** A drive's formula as a function of continuous time. It has the values of an {@link Evaluator} at the samples. */
public final class FormulaWaveform implements Waveform {
    private static final long serialVersionUID = 1L;

    /** A switch is looked at so many times in a step. One that goes there and back in between is not seen. */
    private static final int PROBES = 4;

    private static final Set<MathFunction> ROUNDINGS =
            Set.of(MathFunction.FLOOR, MathFunction.ROUND, MathFunction.SIGN);

    private final Expr formula;
    private final StepSize step;
    private transient @Nullable Course course;

    /** A function of the time in s, and the stepwise ones at whose changes it jumps or bends. */
    private record Course(DoubleUnaryOperator value, List<DoubleUnaryOperator> switches) {
        static Course of(DoubleUnaryOperator value, List<Course> operands, DoubleUnaryOperator... own) {
            return new Course(
                    value,
                    Stream.concat(operands.stream().flatMap(operand -> operand.switches.stream()), Stream.of(own))
                            .toList());
        }

        double at(double seconds) {
            return value.applyAsDouble(seconds);
        }
    }

    private FormulaWaveform(Expr formula, StepSize step) {
        this.formula = formula;
        this.step = step;
    }

    /** Empty for a constant, and for a drive that has a meaning only at the samples of the grid. */
    public static Optional<Waveform> of(Expr drive, Grid grid) {
        if (drive instanceof Expr.Recorded recorded) {
            return recorded.waveform().apply(grid);
        }
        return !(drive instanceof Expr.Literal) && drive.flatten().stream().allMatch(FormulaWaveform::needsNoSamples)
                ? Optional.of(new FormulaWaveform(drive, grid.step()))
                : Optional.empty();
    }

    private static boolean needsNoSamples(Expr part) {
        return switch (part) {
            case Expr.Variable _, Expr.Recorded _, Expr.Measure _, Expr.TemporalFormula _ -> false;
            case Expr.Call(var function, var arguments) ->
                !function.readsOtherRows()
                        || (function == MathFunction.DELAY && arguments.getLast() instanceof Expr.Literal);
            // "time == 1 s" stands for one sample.
            case Expr.Comparison(var operator, var left, var right) ->
                (operator != ComparisonOperator.EQUAL && operator != ComparisonOperator.NOT_EQUAL)
                        || (isStepwise(left) && isStepwise(right));
            case Expr.Atom _, Expr.Not _, Expr.And _, Expr.Or _, Expr.Choice _ -> true;
        };
    }

    private static boolean isStepwise(Expr part) {
        if (part instanceof Expr.Call call
                && (ROUNDINGS.contains(call.function()) || call.function() == MathFunction.RAMP)) {
            return call.function() != MathFunction.RAMP;
        }
        return part instanceof Expr.Comparison
                || (!(part instanceof Expr.Time) && part.operands().stream().allMatch(FormulaWaveform::isStepwise));
    }

    private Course course() {
        if (course == null) {
            course = new CourseCompiler(step).visit(formula);
        }
        return course;
    }

    @Override
    public double at(double seconds) {
        return course().at(seconds);
    }

    @Override
    public double nextBreak(double from, double to) {
        double earliest = to;
        for (DoubleUnaryOperator state : course().switches()) {
            earliest = firstChange(state, from, earliest);
        }
        return earliest;
    }

    private static double firstChange(DoubleUnaryOperator state, double from, double to) {
        double start = state.applyAsDouble(from);
        DoublePredicate hasChanged = time -> Double.compare(state.applyAsDouble(time), start) != 0;
        double before = from;
        for (int probe = 1; probe <= PROBES; probe++) {
            double after = probe == PROBES ? Math.nextDown(to) : from + (to - from) * probe / PROBES;
            if (after > from && hasChanged.test(after)) {
                // Near time 0 the doubles lie far closer than any solver can tell.
                while (after - before > Math.ulp(before + 1e-9 * to)) {
                    double middle = before + (after - before) / 2;
                    if (hasChanged.test(middle)) {
                        after = middle;
                    } else {
                        before = middle;
                    }
                }
                return after;
            }
            before = after;
        }
        return to;
    }

    private static final class CourseCompiler extends ExprVisitor<Course> {
        private final Grid point;

        CourseCompiler(StepSize step) {
            super(step);
            point = new Grid(step, 1);
        }

        @Override
        Course literal(double value) {
            return new Course(_ -> value, List.of());
        }

        @Override
        Course time() {
            return new Course(seconds -> seconds, List.of());
        }

        @Override
        Course combine(DoubleBinaryOperator operator, Course left, Course right) {
            DoubleUnaryOperator value = time -> operator.applyAsDouble(left.at(time), right.at(time));
            DoubleBinaryOperator plain = operator instanceof TimeArithmetic onTimes ? onTimes.operator() : operator;
            if (plain == ArithmeticOperator.REMAINDER) {
                return Course.of(
                        value,
                        List.of(left, right),
                        time -> Math.rint((left.at(time) - value.applyAsDouble(time)) / right.at(time)) + 0.0);
            }
            return operator instanceof ComparisonOperator
                    ? Course.of(value, List.of(left, right), value)
                    : Course.of(value, List.of(left, right));
        }

        @Override
        Course call(MathFunction function, List<Course> arguments) {
            if (function == MathFunction.DELAY) {
                return delayed(
                        arguments.getFirst(),
                        point.step()
                                .secondsAt(MathFunction.delayRows(
                                        arguments.getLast().at(0), point)));
            }
            if (!function.isTimeless()) {
                return switching(function, arguments);
            }
            double[][] values = new double[arguments.size()][1];
            DoubleUnaryOperator value = time -> {
                for (int index = 0; index < values.length; index++) {
                    values[index][0] = arguments.get(index).at(time);
                }
                return function.apply(values, point, 0);
            };
            if (function == MathFunction.ABS || function == MathFunction.MIN || function == MathFunction.MAX) {
                // A corner. That of an inner function may be the tip of a pulse, which the probes would miss.
                DoubleUnaryOperator other = function == MathFunction.ABS
                        ? _ -> 0
                        : arguments.getLast().value();
                return Course.of(
                        value, arguments, time -> arguments.getFirst().at(time) > other.applyAsDouble(time) ? 1 : 0);
            }
            return ROUNDINGS.contains(function) ? Course.of(value, arguments, value) : Course.of(value, arguments);
        }

        /** A step, a ramp or a pulse. */
        private Course switching(MathFunction function, List<Course> arguments) {
            DoubleUnaryOperator start = time -> exact(arguments.getFirst().at(time));
            DoubleUnaryOperator end = time -> exact(arguments.getLast().at(time));
            DoubleUnaryOperator started = time -> time >= start.applyAsDouble(time) ? 1 : 0;
            DoubleUnaryOperator ended = time -> time >= end.applyAsDouble(time) ? 1 : 0;
            DoubleUnaryOperator value = time -> {
                double from = start.applyAsDouble(time);
                double to = end.applyAsDouble(time);
                if (time < from || time >= to) {
                    return time < from || function == MathFunction.PULSE ? 0 : 1;
                }
                return function == MathFunction.RAMP ? (time - from) / (to - from) : 1;
            };
            return function == MathFunction.STEP
                    ? Course.of(value, arguments, started)
                    : Course.of(value, arguments, started, ended);
        }

        /** A time of the language is a whole nanosecond, or a sample's. */
        private double exact(double seconds) {
            long nanos = Times.nanos(seconds);
            StepSize step = point.step();
            return step.divides(nanos) ? step.secondsAt(step.lastRow(nanos)) : Times.seconds(nanos);
        }

        private static Course delayed(Course signal, double delay) {
            UnaryOperator<DoubleUnaryOperator> later =
                    own -> time -> time < delay ? 0 : own.applyAsDouble(time - delay);
            return new Course(
                    later.apply(signal.value()),
                    Stream.concat(signal.switches().stream(), Stream.of(_ -> 1))
                            .map(later)
                            .toList());
        }

        @Override
        Course choice(Course condition, Course whenTrue, Course whenFalse) {
            return Course.of(
                    time -> pick(condition.at(time), whenTrue.at(time), whenFalse.at(time)),
                    List.of(condition, whenTrue, whenFalse));
        }

        @Override
        Course variable(Expr.Variable variable) {
            throw needsSamples(variable);
        }

        @Override
        Course recorded(Expr.Recorded recorded) {
            throw needsSamples(recorded);
        }

        @Override
        Measurement measure(Expr.Measure measure) {
            throw needsSamples(measure);
        }

        @Override
        Course past(Expr.TemporalFormula formula, List<Course> operands) {
            throw needsSamples(formula);
        }

        private static IllegalArgumentException needsSamples(Expr part) {
            return new IllegalArgumentException(part + " needs samples");
        }
    }
}
