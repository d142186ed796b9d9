package org.tspec.expression.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Expr;
import org.tspec.expression.MathFunction;
import org.tspec.expression.Metric;

/** A formula that holds passes only if the run has put it to the test. */
class PreconditionTest {
    private static final long STEP = 10_000_000;
    private static final TimeWindow REST = TimeWindow.REST_OF_RUN;
    private static final Expr TRUE = new Expr.Literal(1);
    private static final Expr P = new Expr.Signal("p");
    private static final Expr Q = new Expr.Signal("q");
    private static final Expr R = new Expr.Signal("r");
    private static final Expr IN_BAND = new Expr.Comparison(
            ComparisonOperator.LESS,
            new Expr.Call(MathFunction.ABS, List.of(new Expr.Signal("e"))),
            new Expr.Literal(0.1));

    private static final List<BinaryOperator<Expr>> IMPLICATIONS = List.of(
            PreconditionTest::implies,
            (condition, conclusion) -> new Expr.Or(conclusion, new Expr.Not(condition)),
            (condition, conclusion) -> new Expr.Choice(condition, conclusion, TRUE),
            (condition, conclusion) -> new Expr.Choice(new Expr.Not(condition), TRUE, conclusion));

    private static Expr implies(Expr condition, Expr conclusion) {
        return new Expr.Or(new Expr.Not(condition), conclusion);
    }

    private static Expr always(Expr operand) {
        return new Expr.Always(REST, operand);
    }

    private static Expr eventually(Expr operand) {
        return new Expr.Eventually(REST, operand);
    }

    private static Verdict verdict(Expr formula, Trace trace) {
        return Monitor.judge(new Requirement("r", "", formula), trace).verdict();
    }

    /** Each text has a digit for each sample. */
    private static Trace flags(String p, String q, String r) {
        return new Trace(
                new Grid(StepSize.ofNanos(STEP), p.length()), Map.of("p", digits(p), "q", digits(q), "r", digits(r)));
    }

    private static double[] digits(String text) {
        return text.chars().mapToDouble(digit -> digit - '0').toArray();
    }

    /** The error e over time, with a reference r that steps to 0 at the second sample. */
    private static Trace error(DoubleUnaryOperator error, int rows) {
        var grid = new Grid(StepSize.ofNanos(STEP), rows);
        double[] values = new double[rows];
        Arrays.setAll(values, row -> error.applyAsDouble(grid.secondsAt(row)));
        double[] reference = new double[rows];
        reference[0] = 1;
        return new Trace(grid, Map.of("e", values, "r", reference));
    }

    @Test
    void everySpellingOfAnImplicationNeedsItsConditionInItsWindow() {
        var random = new SplittableRandom(1);
        var seen = new HashSet<Verdict>();
        for (int trial = 0; trial < 2000; trial++) {
            double[] p = random.ints(6, 0, 2).asDoubleStream().toArray();
            double[] q = random.ints(6, 0, 2).asDoubleStream().toArray();
            double[] r = random.ints(6, 0, 4).mapToDouble(Integer::signum).toArray();
            var trace = new Trace(new Grid(StepSize.ofNanos(STEP), 6), Map.of("p", p, "q", q, "r", r));
            int from = random.nextInt(6);
            int to = random.nextInt(from, 6);
            var window = new TimeWindow(from * STEP, to * STEP);
            BinaryOperator<Expr> outer = IMPLICATIONS.get(random.nextInt(IMPLICATIONS.size()));
            BinaryOperator<Expr> inner = IMPLICATIONS.get(random.nextInt(IMPLICATIONS.size()));
            int[] fired = IntStream.rangeClosed(from, to)
                    .filter(row -> p[row] > 0 && q[row] > 0)
                    .toArray();
            Verdict expected = Arrays.stream(fired).anyMatch(row -> r[row] == 0)
                    ? Verdict.FAILED
                    : fired.length == 0 ? Verdict.UNTESTED : Verdict.PASSED;
            for (Expr body : List.of(
                    outer.apply(new Expr.And(P, Q), R),
                    outer.apply(P, inner.apply(Q, R)),
                    new Expr.And(TRUE, outer.apply(P, new Expr.And(inner.apply(Q, R), P))))) {
                for (Expr formula : List.of(
                        new Expr.Always(window, body), new Expr.Not(new Expr.Eventually(window, new Expr.Not(body))))) {
                    assertThat(verdict(formula, trace))
                            .as("trial %d: %s", trial, formula)
                            .isEqualTo(expected);
                }
            }
            seen.add(expected);
        }
        assertThat(seen).hasSize(3);
    }

    @Test
    void eachImplicationOfAConjunctionIsNeededAndOneOfADisjunction() {
        Trace trace = flags("0110", "0000", "1111");
        Expr tested = always(implies(P, R));
        Expr idle = always(implies(Q, R));
        assertThat(verdict(new Expr.And(tested, idle), trace)).isEqualTo(Verdict.UNTESTED);
        assertThat(verdict(new Expr.Or(idle, tested), trace)).isEqualTo(Verdict.PASSED);
        assertThat(verdict(new Expr.Or(idle, idle), trace)).isEqualTo(Verdict.UNTESTED);
        assertThat(verdict(new Expr.Or(idle, always(P)), trace)).isEqualTo(Verdict.UNTESTED);
        assertThat(verdict(implies(eventually(Q), always(P)), trace)).isEqualTo(Verdict.UNTESTED);
    }

    @Test
    void aConditionCountsOnlyWhereItsImplicationIsJudged() {
        Expr beforeQ = new Expr.Until(REST, implies(P, R), Q);
        assertThat(verdict(beforeQ, flags("0100", "0010", "1111"))).isEqualTo(Verdict.PASSED);
        assertThat(verdict(beforeQ, flags("0011", "0010", "1111"))).isEqualTo(Verdict.UNTESTED);
        Expr nested = new Expr.Whenever(P, new Expr.Always(new TimeWindow(0, STEP), implies(Q, R)));
        assertThat(verdict(nested, flags("1000", "0100", "1111"))).isEqualTo(Verdict.PASSED);
        assertThat(verdict(nested, flags("1000", "0010", "1111"))).isEqualTo(Verdict.UNTESTED);
    }

    @Test
    void whatIsNoImplicationNeedsNoCondition() {
        Trace trace = flags("0000", "0000", "1111");
        for (Expr body : List.of(
                new Expr.Or(R, P),
                new Expr.Not(P),
                new Expr.Not(new Expr.And(P, Q)),
                new Expr.Choice(P, Q, R),
                new Expr.Choice(R, TRUE, new Expr.Literal(0)),
                implies(P, new Expr.Literal(0)))) {
            assertThat(verdict(always(body), trace)).as("%s", body).isEqualTo(Verdict.PASSED);
        }
    }

    @Test
    void noEndOfTheRunLetsAnUndampedSwingSettle() {
        Expr settlingTime = new Expr.Measure(Metric.SETTLING_TIME, List.of(new Expr.Signal("e"), R), 10, REST);
        for (Expr settles : List.of(
                eventually(always(IN_BAND)),
                new Expr.Eventually(new TimeWindow(0, Times.nanos(20)), always(IN_BAND)),
                new Expr.Until(REST, TRUE, always(IN_BAND)),
                eventually(new Expr.Not(eventually(new Expr.Not(IN_BAND)))),
                new Expr.Not(always(eventually(new Expr.Not(IN_BAND)))),
                eventually(new Expr.Whenever(TRUE, IN_BAND)),
                new Expr.Whenever(TRUE, eventually(always(IN_BAND))),
                new Expr.Comparison(ComparisonOperator.LESS, settlingTime, new Expr.Literal(100)))) {
            for (int rows = 400; rows < 720; rows += 3) {
                assertThat(verdict(settles, error(time -> 0.2 * Math.cos(2 * time), rows)))
                        .as("%s on %d samples", settles, rows)
                        .isNotEqualTo(Verdict.PASSED);
            }
            assertThat(verdict(settles, error(time -> Math.exp(-time) * Math.cos(9 * time), 400)))
                    .as("%s", settles)
                    .isEqualTo(Verdict.PASSED);
        }
    }

    /** exp(-t) is below 0.1 from 2.303 s on, so from the sample 231, which begins the last fifth of 288 steps. */
    @Test
    void aResponseMustStayForTheLastFifthOfTheRun() {
        for (int steps = 220; steps < 300; steps++) {
            assertThat(verdict(eventually(always(IN_BAND)), error(time -> Math.exp(-time), steps + 1)))
                    .as("%d steps", steps)
                    .isEqualTo(steps < 231 ? Verdict.FAILED : steps < 288 ? Verdict.UNTESTED : Verdict.PASSED);
        }
    }

    @Test
    void aLateResponseWithADeadlineNeedsToStayOnlyAsLongAsThat() {
        String before = "0".repeat(40);
        Expr responds = new Expr.Whenever(P, new Expr.Eventually(new TimeWindow(0, 2 * STEP), always(Q)));
        Trace stays = flags(before + "1000", before + "0111", before + "0000");
        assertThat(verdict(responds, stays)).isEqualTo(Verdict.PASSED);
        Trace lastSample = flags(before + "0100", before + "0001", before + "0001");
        assertThat(verdict(responds, lastSample)).isEqualTo(Verdict.UNTESTED);
        assertThat(verdict(new Expr.Whenever(R, always(Q)), lastSample)).isEqualTo(Verdict.PASSED);
    }

    @Test
    void anInfiniteOutputFailsWhetherOrNotARequirementReadsIt() {
        for (double infinity : new double[] {Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY}) {
            Trace trace = error(time -> time > 0.015 ? infinity : 0, 4);
            CaseResult result = TestEvaluator.completed(
                    "case",
                    trace,
                    List.of(new Requirement("reads", "", eventually(IN_BAND)), new Requirement("not", "", TRUE)),
                    (name, _) -> name);
            assertThat(result.verdict()).isEqualTo(Verdict.FAILED);
            assertThat(result.message()).isEqualTo("the output e is infinite at 0.02 s");
            assertThat(result.expectations().getFirst().message()).isEqualTo("a signal is infinite at 0.02 s");
            assertThat(TestEvaluator.completed("case", trace, List.of(), (name, _) -> name)
                            .verdict())
                    .isEqualTo(Verdict.FAILED);
        }
    }
}
