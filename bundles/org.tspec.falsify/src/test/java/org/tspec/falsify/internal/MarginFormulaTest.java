package org.tspec.falsify.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.math3.optim.linear.LinearConstraint;
import org.apache.commons.math3.optim.linear.LinearConstraintSet;
import org.apache.commons.math3.optim.linear.LinearObjectiveFunction;
import org.apache.commons.math3.optim.linear.Relationship;
import org.apache.commons.math3.optim.linear.SimplexSolver;
import org.junit.jupiter.api.Test;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Trace;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Expr;
import org.tspec.expression.MathFunction;
import org.tspec.expression.monitor.Monitor;
import org.tspec.expression.monitor.Requirement;

/** What guides the search, against the monitor and against an exact solver. */
class MarginFormulaTest {
    private final SplittableRandom random = new SplittableRandom(3);

    private Expr formula(int depth) {
        long from = random.nextInt(4);
        var window = new TimeWindow(from, from + random.nextInt(6));
        return switch (depth == 0 ? 0 : random.nextInt(7)) {
            case 1 -> new Expr.Not(formula(depth - 1));
            case 2 -> new Expr.And(formula(depth - 1), formula(depth - 1));
            case 3 -> new Expr.Or(formula(depth - 1), formula(depth - 1));
            case 4 -> new Expr.Always(window, formula(depth - 1));
            case 5 -> new Expr.Eventually(window, formula(depth - 1));
            case 6 -> new Expr.Until(window, formula(depth - 1), formula(depth - 1));
            default -> {
                Expr signal = new Expr.Signal(random.nextBoolean() ? "a" : "b");
                yield new Expr.Comparison(
                        random.nextBoolean() ? ComparisonOperator.LESS : ComparisonOperator.GREATER_OR_EQUAL,
                        random.nextBoolean() ? signal : new Expr.Call(MathFunction.ABS, List.of(signal)),
                        random.nextInt(3) > 0
                                ? new Expr.Literal(random.nextDouble())
                                : new Expr.Call(MathFunction.ABS, List.of(new Expr.Signal("c"))));
            }
        };
    }

    @Test
    void theLowestPartIsTheRobustnessAndItsCriticalRowsSuffice() {
        for (int round = 0; round < 500; round++) {
            var trace = new Trace(
                    new Grid(StepSize.NANOSECOND, 40),
                    Map.of(
                            "a",
                            random.doubles(40, -1, 1).toArray(),
                            "c",
                            random.doubles(40, -1, 1).toArray(),
                            "b",
                            random.doubles(40, -1, 1).toArray()));
            var requirement = new Requirement("r", "r", formula(4));
            Margins margins = MarginBuilder.of(List.of(requirement), trace);
            List<MarginFormula> parts = margins.objectives().stream()
                    .filter(objective -> !objective.ofTriggers())
                    .map(Margins.Objective::formula)
                    .toList();

            assertThat(parts.stream()
                            .mapToDouble(
                                    part -> part.evaluate(margins.columns()).robustness())
                            .min()
                            .orElseThrow())
                    .as("%s", requirement.formula())
                    .isCloseTo(Monitor.judge(requirement, trace).robustness(), within(1e-12));
            for (MarginFormula part : parts) {
                List<BitSet> critical = part.evaluate(margins.columns()).criticalRows(margins.columns().length);
                double[][] onlyThose = critical.stream()
                        .map(rows -> IntStream.range(0, 40)
                                .mapToDouble(row -> rows.get(row) ? -1 : 1)
                                .toArray())
                        .toArray(double[][]::new);
                assertThat(part.evaluate(onlyThose).robustness()).isNegative();
            }
        }
    }

    @Test
    void theMinimaxComesNearTheSimplexMethod() {
        double shortfall = 0;
        for (int round = 0; round < 50; round++) {
            int size = random.nextInt(1, 8);
            double[] values = random.doubles(random.nextInt(1, 12)).toArray();
            double[][] slopes = new double[values.length][];
            Arrays.setAll(slopes, _ -> random.doubles(size, -0.5, 1).toArray());
            double[] lowest = random.doubles(size, -1, 0).toArray();
            double[] highest = random.doubles(size).toArray();
            // The last unknown is a bound on all functions.
            var constraints = new ArrayList<LinearConstraint>();
            for (int function = 0; function < values.length; function++) {
                double[] row = Arrays.copyOf(slopes[function], size + 1);
                row[size] = -1;
                constraints.add(new LinearConstraint(row, Relationship.LEQ, -values[function]));
            }
            for (int index = 0; index < size; index++) {
                constraints.add(new LinearConstraint(unit(index, size), Relationship.GEQ, lowest[index]));
                constraints.add(new LinearConstraint(unit(index, size), Relationship.LEQ, highest[index]));
            }
            double exact = new SimplexSolver()
                    .optimize(new LinearObjectiveFunction(unit(size, size), 0), new LinearConstraintSet(constraints))
                    .getValue();

            double[] moves = Minimax.solve(values, slopes, lowest, highest);

            double reached = IntStream.range(0, values.length)
                    .mapToDouble(function -> values[function]
                            + IntStream.range(0, size)
                                    .mapToDouble(index -> slopes[function][index] * moves[index])
                                    .sum())
                    .max()
                    .orElseThrow();
            assertThat(reached).isBetween(exact - 1e-6, exact + 0.03);
            shortfall += (reached - exact) / 50;
        }
        assertThat(shortfall).isLessThan(0.005);
    }

    private static double[] unit(int index, int size) {
        double[] row = new double[size + 1];
        row[index] = 1;
        return row;
    }
}
