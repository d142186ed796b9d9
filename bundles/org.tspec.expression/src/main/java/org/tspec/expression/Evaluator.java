package org.tspec.expression;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;

/** Computes an expression at every row of a grid, a whole column per operator. One thread uses it at a time. */
public final class Evaluator extends ExprVisitor<Evaluator.Column> {
    private final Grid grid;
    private final Function<Expr.Variable, double[]> variables;
    private final IdentityHashMap<Expr.Measure, Measurement> measurements = new IdentityHashMap<>(0);

    /**
     * The value at each row, or a single value where all rows have the same.
     *
     * @param scratch whether the array was made for this column alone, and so may be overwritten
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    record Column(double[] values, boolean scratch) {
        double at(int row) {
            return values[Math.min(row, values.length - 1)];
        }

        boolean hasRoomFor(int rows) {
            return scratch && values.length == rows;
        }

        double[] room(int rows) {
            return hasRoomFor(rows) ? values : new double[rows];
        }

        double[] spread(int rows) {
            if (values.length == rows) {
                return values;
            }
            double[] spread = new double[rows];
            Arrays.fill(spread, values[0]);
            return spread;
        }
    }

    /** {@code variables} gives a variable's value at each row, or one value that stands for all rows. */
    public Evaluator(Grid grid, Function<Expr.Variable, double[]> variables) {
        super(grid.step());
        this.grid = grid;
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

    public Grid grid() {
        return grid;
    }

    /** The value at each row. The caller must not write to it, as it may be a variable's own array. */
    public double[] values(Expr expression) {
        return visit(expression).spread(grid.rows());
    }

    /** The value at each row, in an array that the caller may overwrite. */
    public double[] ownValues(Expr expression) {
        Column column = visit(expression);
        return column.scratch
                ? column.spread(grid.rows())
                : column.spread(grid.rows()).clone();
    }

    /** An operator applied to two expressions at each row, in an array that the caller may overwrite. */
    public double[] values(DoubleBinaryOperator operator, Expr left, Expr right) {
        return combine(operator, visit(left), visit(right)).spread(grid.rows());
    }

    /** The value of a measure, with where it comes from and how sure it is. Each is taken once. */
    @Override
    public Measurement measure(Expr.Measure measure) {
        Measurement measured = measurements.get(measure);
        if (measured == null) {
            measured = MetricCalculator.measure(
                    measure, measure.signals().stream().map(this::values).toList(), grid);
            measurements.put(measure, measured);
        }
        return measured;
    }

    /** Row by row, the value that the condition picks; NaN where that is NaN. The result overwrites {@code whenFalse}. */
    public static double[] choose(double[] condition, double[] whenTrue, double[] whenFalse) {
        Arrays.setAll(whenFalse, row -> pick(condition[row], whenTrue[row], whenFalse[row]));
        return whenFalse;
    }

    @Override
    Column literal(double value) {
        return new Column(new double[] {value}, true);
    }

    @Override
    Column time() {
        return column(grid::secondsAt);
    }

    @Override
    Column variable(Expr.Variable variable) {
        return new Column(variables.apply(variable), false);
    }

    @Override
    Column recorded(Expr.Recorded recorded) {
        return new Column(recorded.sampler().apply(grid), false);
    }

    @Override
    Column combine(DoubleBinaryOperator operator, Column left, Column right) {
        int rows = Math.max(left.values.length, right.values.length);
        double[] result = (left.hasRoomFor(rows) ? left : right).room(rows);
        if (operator instanceof ArithmeticOperator arithmetic) {
            arithmetic.applyToColumns(left.values, right.values, result);
        } else if (operator instanceof ComparisonOperator comparison) {
            // With a loop of its own the call is inlined. Judging a long run is mostly these.
            for (int row = 0; row < rows; row++) {
                result[row] = comparison.applyAsDouble(left.at(row), right.at(row));
            }
        } else {
            for (int row = 0; row < rows; row++) {
                result[row] = operator.applyAsDouble(left.at(row), right.at(row));
            }
        }
        return new Column(result, true);
    }

    @Override
    Column call(MathFunction function, List<Column> arguments) {
        Column last = arguments.getLast();
        if (function == MathFunction.DELAY && last.values.length == 1 && last.at(0) >= 0) {
            return delayed(arguments.getFirst(), last.at(0));
        }
        if (function.readsOtherRows()) {
            return column(PastValues.of(function, byRow(arguments), grid));
        }
        int rows = function.isTimeless() ? mostRows(arguments) : grid.rows();
        double[][] columns =
                arguments.stream().map(argument -> argument.spread(rows)).toArray(double[][]::new);
        double[] result = arguments.getFirst().room(rows);
        for (int row = 0; row < rows; row++) {
            result[row] = function.apply(columns, grid, row);
        }
        return new Column(result, true);
    }

    @Override
    Column past(Expr.TemporalFormula formula, List<Column> operands) {
        return column(PastValues.of(formula, byRow(operands), grid));
    }

    private static List<IntToDoubleFunction> byRow(List<Column> columns) {
        return columns.stream().<IntToDoubleFunction>map(column -> column::at).toList();
    }

    private Column column(IntToDoubleFunction value) {
        double[] values = new double[grid.rows()];
        Arrays.setAll(values, value);
        return new Column(values, true);
    }

    /** A constant delay is a copy. It is as common in a search as a sum. */
    private Column delayed(Column signal, double seconds) {
        int rows = grid.rows();
        int delay = Math.clamp(MathFunction.delayRows(seconds, grid), 0, rows);
        double[] result = signal.room(rows);
        System.arraycopy(signal.spread(rows), 0, result, delay, rows - delay);
        Arrays.fill(result, 0, delay, 0);
        return new Column(result, true);
    }

    @Override
    Column choice(Column condition, Column whenTrue, Column whenFalse) {
        int rows = mostRows(List.of(condition, whenTrue, whenFalse));
        double[] result = (whenFalse.hasRoomFor(rows) ? whenFalse : condition).room(rows);
        Arrays.setAll(result, row -> pick(condition.at(row), whenTrue.at(row), whenFalse.at(row)));
        return new Column(result, true);
    }

    private static int mostRows(List<Column> columns) {
        int rows = 1;
        for (Column column : columns) {
            rows = Math.max(rows, column.values.length);
        }
        return rows;
    }
}
