package org.tspec.expression;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;

/**
 * Computes an expression at every row of a grid, a whole column per operator.
 *
 * <p>A NaN spreads through comparisons and connectives too, so that it can never pass for true or false. Only the
 * branch of an {@code if} that is not taken, or a connective that its other side decides, may hide one.
 */
public final class Evaluator {
    private final Grid grid;
    private final double ticksPerSecond;
    private final Function<Expr.Variable, double[]> variables;

    /** {@code variables} gives a variable's value at each row, or one value that stands for all rows. */
    public Evaluator(Grid grid, Function<Expr.Variable, double[]> variables) {
        this.grid = grid;
        ticksPerSecond = grid.step().ticksPerSecond();
        this.variables = variables;
    }

    /** Evaluates over the signals of a trace. */
    public static Evaluator over(Trace trace) {
        return new Evaluator(trace.grid(), variable -> {
            if (variable instanceof Expr.Signal(String name)) {
                return trace.column(name);
            }
            throw new IllegalArgumentException("a trace has no " + variable);
        });
    }

    /** Evaluates expressions that depend on time alone. */
    public static Evaluator over(Grid grid) {
        return over(new Trace(grid, Map.of()));
    }

    /** The value of an expression that depends on nothing. */
    public static double constant(Expr expression) {
        return over(new Grid(StepSize.NANOSECOND, 1)).values(expression)[0];
    }

    /** The value at each row. The caller must not write to it, as it may be a variable's own array. */
    public double[] values(Expr expression) {
        return spread(compact(expression), grid.rows());
    }

    /** The value of a measure, with where it comes from and how sure it is. */
    public Measurement measure(Expr.Measure measure) {
        return Measurement.of(
                measure, measure.signals().stream().map(this::values).toList(), grid);
    }

    /** The value at each row, or a single value where all rows have the same. */
    private double[] compact(Expr expression) {
        return switch (expression) {
            case Expr.Literal(double value) -> new double[] {value};
            case Expr.Time() ->
                IntStream.range(0, grid.rows()).mapToDouble(grid::secondsAt).toArray();
            case Expr.Recorded(var sampler) -> sampler.apply(grid);
            case Expr.Measure measure -> new double[] {measure(measure).value()};
            case Expr.Variable variable -> variables.apply(variable);
            case Expr.Arithmetic(var operator, var left, var right, boolean onTimes) ->
                onTimes
                        ? combine(left, right, (a, b) -> operator.applyToTimes(a, b, ticksPerSecond))
                        : arithmetic(operator, left, right);
            case Expr.Comparison(var operator, var left, var right) ->
                combine(
                        left,
                        right,
                        (a, b) -> Double.isNaN(a) || Double.isNaN(b) ? Double.NaN : operator.holds(a, b) ? 1 : 0);
            case Expr.Call(var function, var arguments) -> call(function, arguments);
            case Expr.Not(var operand) -> arithmetic(ArithmeticOperator.SUBTRACT, new Expr.Literal(1), operand);
            case Expr.And(var left, var right) -> combine(left, right, (a, b) -> a == 0 || b == 0 ? 0 : Math.min(a, b));
            case Expr.Or(var left, var right) -> combine(left, right, (a, b) -> a == 1 || b == 1 ? 1 : Math.max(a, b));
            case Expr.Choice(var condition, var whenTrue, var whenFalse) ->
                choose(values(condition), values(whenTrue), values(whenFalse));
            case Expr.TemporalFormula formula -> throw new IllegalArgumentException(formula + " needs a monitor");
        };
    }

    /** Row by row, the value that the condition picks; NaN where the condition is NaN. */
    public static double[] choose(double[] condition, double[] whenTrue, double[] whenFalse) {
        double[] result = new double[condition.length];
        Arrays.setAll(
                result,
                row -> Double.isNaN(condition[row])
                        ? Double.NaN
                        : condition[row] != 0 ? whenTrue[row] : whenFalse[row]);
        return result;
    }

    /** The search's hot path, and so not through {@link #combine}, whose call per row cannot be inlined. */
    private double[] arithmetic(ArithmeticOperator operator, Expr left, Expr right) {
        double[] lefts = compact(left);
        double[] rights = compact(right);
        double[] result = new double[Math.max(lefts.length, rights.length)];
        int leftStride = lefts.length == 1 ? 0 : 1;
        int rightStride = rights.length == 1 ? 0 : 1;
        for (int row = 0; row < result.length; row++) {
            result[row] = operator.apply(lefts[row * leftStride], rights[row * rightStride]);
        }
        return result;
    }

    private double[] combine(Expr left, Expr right, DoubleBinaryOperator operator) {
        double[] lefts = compact(left);
        double[] rights = compact(right);
        double[] result = new double[Math.max(lefts.length, rights.length)];
        Arrays.setAll(
                result,
                row -> operator.applyAsDouble(
                        lefts[Math.min(row, lefts.length - 1)], rights[Math.min(row, rights.length - 1)]));
        return result;
    }

    private double[] call(MathFunction function, List<Expr> arguments) {
        double[][] columns = arguments.stream().map(this::values).toArray(double[][]::new);
        double[] result = new double[grid.rows()];
        for (int row = 0; row < result.length; row++) {
            result[row] = function.apply(columns, grid, row);
        }
        return result;
    }

    private static double[] spread(double[] values, int rows) {
        if (values.length == rows) {
            return values;
        }
        double[] spread = new double[rows];
        Arrays.fill(spread, values[0]);
        return spread;
    }
}
