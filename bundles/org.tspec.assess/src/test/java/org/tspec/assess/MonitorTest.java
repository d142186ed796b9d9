package org.tspec.assess;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.tspec.core.expression.ArithmeticOperator;
import org.tspec.core.expression.ComparisonOperator;
import org.tspec.core.expression.Expr;
import org.tspec.core.expression.MathFunction;
import org.tspec.core.expression.Window;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Trace;

class MonitorTest {
    private static final Expr X = new Expr.Signal("x");
    private static final Window REST = Window.REST_OF_RUN;

    private static Expr below(double bound) {
        return new Expr.Comparison(ComparisonOperator.LESS, X, new Expr.Literal(bound));
    }

    private static ExpectationResult judge(Expr formula, double... x) {
        return Monitor.judge(
                new Requirement("r", "", formula), new Trace(new Grid(NaiveMonitor.STEP, x.length), Map.of("x", x)));
    }

    @Test
    void agreesWithTheDefinitionsOnRandomFormulas() {
        var random = new SplittableRandom(7);
        var seen = new HashSet<Verdict>();
        for (int trial = 0; trial < 5000; trial++) {
            double[] x =
                    random.ints(random.nextInt(1, 10), -2, 3).asDoubleStream().toArray();
            Expr formula = formula(random, 3);
            double truth = new NaiveMonitor(x, false).at(formula, 0);
            ExpectationResult result = judge(formula, x);
            String context = formula + " on " + Arrays.toString(x);
            assertThat(result.verdict())
                    .as(context)
                    .isEqualTo(truth > 0 ? Verdict.PASSED : truth < 0 ? Verdict.FAILED : Verdict.UNTESTED);
            assertThat(result.robustness()).as(context).isEqualTo(new NaiveMonitor(x, true).at(formula, 0) + 0.0);
            seen.add(result.verdict());
        }
        assertThat(seen).hasSize(3);
    }

    private static Expr formula(RandomGenerator random, int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(7)) {
            case 0 ->
                new Expr.Comparison(
                        random.nextBoolean() ? ComparisonOperator.LESS : ComparisonOperator.GREATER_OR_EQUAL,
                        X,
                        new Expr.Literal(random.nextInt(-2, 3)));
            case 1 -> new Expr.Not(formula(random, depth - 1));
            case 2 -> new Expr.And(formula(random, depth - 1), formula(random, depth - 1));
            case 3 -> new Expr.Or(formula(random, depth - 1), formula(random, depth - 1));
            case 4 -> new Expr.Always(window(random), formula(random, depth - 1));
            case 5 -> new Expr.Eventually(window(random), formula(random, depth - 1));
            default -> new Expr.Until(window(random), formula(random, depth - 1), formula(random, depth - 1));
        };
    }

    /** On and off the grid, but always with a row in it. */
    private static Window window(RandomGenerator random) {
        long first = NaiveMonitor.STEP * random.nextInt(4);
        return random.nextInt(4) == 0
                ? REST
                : new Window(Math.max(0, first - 5L * random.nextInt(2)), first + 5L * random.nextInt(8));
    }

    @Test
    void aFailureNamesItsFirstViolation() {
        ExpectationResult result = judge(new Expr.Always(new Window(10, 40), below(3)), 9, 1, 2, 3, 7);
        assertThat(result.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(result.robustness()).isEqualTo(-4);
        assertThat(result.violationTime()).isEqualTo(30e-9);
    }

    @Test
    void aNaNInASignalFailsWhereverItIs() {
        for (Expr formula : List.of(
                new Expr.Always(REST, below(3)),
                new Expr.Eventually(REST, below(3)),
                new Expr.Always(new Window(0, 10), new Expr.Not(below(0))))) {
            assertThat(judge(formula, 1, 1, Double.NaN).verdict()).isEqualTo(Verdict.FAILED);
        }
    }

    @Test
    void aNaNInAConditionFailsOnlyWhereItCounts() {
        Expr root = new Expr.Comparison(
                ComparisonOperator.LESS, new Expr.Call(MathFunction.SQRT, List.of(X)), new Expr.Literal(3));
        assertThat(judge(new Expr.Always(REST, root), -1, 4, 4).verdict()).isEqualTo(Verdict.FAILED);
        ExpectationResult later = judge(new Expr.Always(new Window(10, 20), root), -1, 4, 4);
        assertThat(later.verdict()).isEqualTo(Verdict.PASSED);
        assertThat(later.robustness()).isEqualTo(1);
    }

    @Test
    void aGuardKeepsAnUndefinedRatioOut() {
        Expr ratio = new Expr.Comparison(
                ComparisonOperator.LESS,
                new Expr.Arithmetic(ArithmeticOperator.DIVIDE, X, X, false),
                new Expr.Literal(3));
        ExpectationResult guarded = judge(new Expr.Whenever(new Expr.Not(below(5)), ratio), 0, 9, 9);
        assertThat(guarded.verdict()).isEqualTo(Verdict.PASSED);
        assertThat(guarded.robustness()).isEqualTo(2);
        assertThat(judge(new Expr.Whenever(below(5), ratio), 0, 9, 9).verdict()).isEqualTo(Verdict.FAILED);
    }

    @Test
    void whatWasNeverPutToTheTestIsUntested() {
        assertThat(judge(new Expr.Whenever(new Expr.Not(below(3)), new Expr.Whenever(below(2), below(0))), 1, 2, 3)
                        .verdict())
                .isEqualTo(Verdict.UNTESTED);
        assertThat(judge(new Expr.Whenever(below(0), below(5)), 1, 2, 3).verdict())
                .isEqualTo(Verdict.UNTESTED);
        assertThat(judge(new Expr.Whenever(below(2), below(5)), 1, 2, 3).verdict())
                .isEqualTo(Verdict.PASSED);
        assertThat(judge(new Expr.Always(new Window(1, 9), below(0)), 1, 2, 3).verdict())
                .isEqualTo(Verdict.UNTESTED);
    }
}
