package org.tspec.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Trace;

/** What looks back agrees with its definition, on whole columns and row by row while the signals are still being written. */
class PastValuesTest {
    private static final long STEP_NANOS = 250_000_000;
    private static final double STEP = 0.25;
    private static final Expr P = new Expr.Signal("p");
    private static final Expr Q = new Expr.Signal("q");
    private static final Expr X = new Expr.Signal("x");

    @Test
    void agreesWithTheDefinitionsOnRandomTraces() {
        var random = new SplittableRandom(19);
        for (int trial = 0; trial < 500; trial++) {
            int rows = random.nextInt(1, 25);
            double[] p = random.ints(rows, 0, 4).mapToDouble(Integer::signum).toArray();
            double[] q = random.ints(rows, 0, 4).mapToDouble(value -> value / 3).toArray();
            double[] x = random.ints(rows, -2, 3).asDoubleStream().toArray();
            long near = random.nextLong(3 * STEP_NANOS / 50_000_000) * 50_000_000;
            long far = random.nextInt(4) == 0 ? Long.MAX_VALUE : near + random.nextLong(30) * 50_000_000;
            SignedWindow window = SignedWindow.behind(new TimeWindow(near, far));
            IntFunction<IntStream> inWindow = row -> IntStream.rangeClosed(0, row)
                    .filter(other -> (row - other) * STEP_NANOS >= near && (row - other) * STEP_NANOS <= far);
            var trace = new Trace(new Grid(StepSize.ofNanos(STEP_NANOS), rows), Map.of("p", p, "q", q, "x", x));

            check(
                    trace,
                    new Expr.Within(Expr.Quantifier.SOME, window, Q),
                    row -> truth(inWindow.apply(row).anyMatch(j -> q[j] == 1)));
            check(
                    trace,
                    new Expr.Within(Expr.Quantifier.EVERY, window, P),
                    row -> truth(inWindow.apply(row).allMatch(j -> p[j] == 1)));
            check(
                    trace,
                    new Expr.Reach(window, P, Q),
                    row -> truth(inWindow.apply(row)
                            .anyMatch(j -> q[j] == 1
                                    && IntStream.rangeClosed(j + 1, row).allMatch(i -> p[i] == 1))));
            checkFunctions(trace, near);
        }
    }

    private static void checkFunctions(Trace trace, long near) {
        double[] p = trace.column("p");
        double[] x = trace.column("x");
        check(trace, call(MathFunction.PREVIOUS, X), row -> x[Math.max(0, row - 1)]);
        check(trace, call(MathFunction.RISES, P), row -> truth(row > 0 && p[row] > p[row - 1]));
        check(trace, call(MathFunction.CHANGES, X), row -> truth(row > 0 && x[row] != x[row - 1]));
        check(
                trace,
                call(MathFunction.HELD_FOR, P),
                row -> STEP
                        * IntStream.range(0, row)
                                .filter(j -> IntStream.rangeClosed(j, row).allMatch(i -> p[i] == 1))
                                .count());
        check(
                trace,
                call(MathFunction.COUNT, P),
                row -> Arrays.stream(p, 0, row + 1).sum());
        check(
                trace,
                call(MathFunction.COUNT, P, new Expr.Literal(near / 1e9)),
                row -> IntStream.rangeClosed(0, row)
                        .filter(j -> (row - j) * STEP_NANOS <= near)
                        .mapToDouble(j -> p[j])
                        .sum());
        check(
                trace,
                call(MathFunction.INTEGRAL, X),
                row -> IntStream.range(0, row)
                        .mapToDouble(j -> (x[j] + x[j + 1]) / 2 * STEP)
                        .sum());
        check(
                trace,
                call(MathFunction.COUNT, call(MathFunction.RISES, P)),
                row -> IntStream.range(0, row).filter(j -> p[j + 1] > p[j]).count());
    }

    /** Row by row, each row first has wrong values, as the inputs have before a sequence drives them. */
    private static void check(Trace trace, Expr expression, IntToDoubleFunction definition) {
        int rows = trace.grid().rows();
        double[] expected = IntStream.range(0, rows).mapToDouble(definition).toArray();
        assertThat(Evaluator.over(trace).values(expression))
                .as("%s", expression)
                .containsExactly(expected, within(0.0));

        Map<String, double[]> written =
                trace.names().stream().collect(Collectors.toMap(name -> name, _ -> new double[rows]));
        IntToDoubleFunction running = new RowCompiler(trace.grid(), written).visit(expression);
        for (int row = 0; row < rows; row++) {
            running.applyAsDouble(row);
            for (String name : trace.names()) {
                written.get(name)[row] = trace.column(name)[row];
            }
            assertThat(running.applyAsDouble(row))
                    .as("%s in row %d", expression, row)
                    .isCloseTo(expected[row], within(0.0));
        }
    }

    @Test
    void aWindowAsLongAsTheRunReadsEachRowAFewTimes() {
        var grid = new Grid(StepSize.ofNanos(STEP_NANOS), 10_000);
        int[] reads = {0};
        IntToDoubleFunction counted = _ -> Math.signum(++reads[0]);
        SignedWindow window = SignedWindow.behind(new TimeWindow(0, grid.nanosAt(5000)));
        IntToDoubleFunction since = PastValues.of(new Expr.Reach(window, P, Q), List.of(counted, counted), grid);

        assertThat(IntStream.range(0, grid.rows()).mapToDouble(since).sum()).isEqualTo(grid.rows());
        assertThat(reads[0]).isLessThan(5 * grid.rows());
    }

    @Test
    void aNaNNeverPassesForTrueOrFalse() {
        var trace = new Trace(new Grid(StepSize.ofNanos(STEP_NANOS), 3), Map.of("p", new double[] {1, Double.NaN, 1}));
        for (MathFunction function : List.of(
                MathFunction.RISES,
                MathFunction.CHANGES,
                MathFunction.HELD_FOR,
                MathFunction.COUNT,
                MathFunction.INTEGRAL)) {
            assertThat(Evaluator.over(trace).values(call(function, P)))
                    .as("%s", function)
                    .endsWith(Double.NaN, Double.NaN);
        }
    }

    private static Expr call(MathFunction function, Expr... arguments) {
        return new Expr.Call(function, List.of(arguments));
    }

    private static double truth(boolean holds) {
        return holds ? 1 : 0;
    }
}
