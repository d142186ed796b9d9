package org.tspec.falsify;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Interval;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Trace;
import org.tspec.expression.ArithmeticOperator;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Expr;
import org.tspec.expression.monitor.Requirement;
import org.tspec.falsify.SearchVariable.Domain;

/** The search on systems that are plain functions, so that what can be found is known. */
@Timeout(120)
class FalsifyKindTest extends FunctionBench {
    private static Outcome constant(Stimulus stimulus, double y) {
        double[] values = new double[stimulus.inputs().grid().rows()];
        Arrays.fill(values, y);
        return new Outcome.Completed(new Trace(stimulus.inputs().grid(), Map.of("y", values)));
    }

    private static Function<Stimulus, Outcome> ofInput(ToDoubleFunction<double[]> y) {
        return stimulus -> constant(stimulus, y.applyAsDouble(stimulus.inputs().column("u")));
    }

    @Test
    void itFindsWhatRandomInputsMiss() {
        ToDoubleFunction<double[]> smallBall = u -> Math.sqrt(IntStream.range(0, 5)
                        .mapToDouble(piece -> Math.pow(u[4 * piece] - (0.2 + 0.13 * piece), 2))
                        .sum())
                - 0.03;
        ToDoubleFunction<double[]> zigzag = u -> 18.5
                - IntStream.range(0, 20)
                        .mapToDouble(row -> row % 3 == 0 ? u[row] : 1 - u[row])
                        .sum();
        for (seed = 1; seed <= 2; seed++) {
            for (boolean random : List.of(false, true)) {
                uniform = random;
                Verdict wanted = random ? Verdict.PASSED : Verdict.FAILED;
                assertThat(run(pieces(5), ofInput(smallBall), POSITIVE).verdict())
                        .isEqualTo(wanted);
                assertThat(run(pieces(20), ofInput(zigzag), POSITIVE).verdict()).isEqualTo(wanted);
            }
        }
    }

    @Test
    void nothingFoundGivesTheBudgetAndTheClosestMargin() {
        for (int allowed : List.of(1, 2, 7, 36, 61)) {
            budget = allowed;
            Findings findings = run(pieces(4), ofInput(u -> 1.25 + u[0] + u[19]), POSITIVE);
            assertThat(findings.verdict()).isEqualTo(Verdict.PASSED);
            assertThat(inputs()).hasSize(budget).doesNotHaveDuplicates();
            double lowest = simulated.stream()
                    .map(stimulus -> stimulus.inputs().column("u"))
                    .mapToDouble(u -> 1.25 + u[0] + u[19])
                    .min()
                    .orElseThrow();
            assertThat(findings.message())
                    .contains("(budget " + budget + ")", "closest margin " + Numbers.brief(lowest), "no proof");
            assertThat(saved.get("F").column("y")).containsOnly(budget > 7 ? 1.25 : lowest);
        }
    }

    @Test
    void aLargerBudgetContinuesTheSameSearchAndAnotherSeedDoesNot() {
        Function<Stimulus, Outcome> system = ofInput(u -> 2 + Math.sin(9 * u[0]) * u[7] * u[19]);
        budget = 150;
        run(pieces(5), system, POSITIVE);
        List<String> shorter = inputs();
        budget = 500;
        run(pieces(5), system, POSITIVE);
        assertThat(inputs().subList(0, 150)).isEqualTo(shorter);
        seed = 2;
        run(pieces(5), system, POSITIVE);
        assertThat(inputs().subList(0, 150)).isNotEqualTo(shorter);
    }

    @Test
    void everyInputKeepsToItsRangeItsShapeAndItsRate() {
        var random = new SplittableRandom(5);
        budget = 60;
        for (seed = 0; seed < 20; seed++) {
            double low = random.nextDouble(-100, 100);
            var range = new Interval(low, low + random.nextDouble(50));
            int period = random.nextInt(1, 25);
            boolean linear = random.nextBoolean();
            double rate = random.nextBoolean() ? NO_LIMIT : random.nextDouble(5);
            run(
                    List.of(new SearchVariable.Input(
                            "u", Domain.of(range), StepSize.ofNanos(period * SECOND), linear, rate)),
                    ofInput(u -> 500 + u[3] - u[17]),
                    POSITIVE);
            for (Stimulus stimulus : simulated) {
                double[] u = stimulus.inputs().column("u");
                assertThat(Arrays.stream(u).allMatch(value -> value >= range.low() && value <= range.high()))
                        .isTrue();
                assertThat(rate == NO_LIMIT || u[0] == Math.clamp(0.0, range.low(), range.high()))
                        .isTrue();
                for (int row = 1; row < u.length; row++) {
                    double change = u[row] - u[row - 1];
                    assertThat(Math.abs(change)).isLessThanOrEqualTo(rate + 1e-12);
                    if (rate == NO_LIMIT && row % period != 0 && row < 20) {
                        assertThat(Math.abs(linear ? u[row + 1] - u[row] - change : change))
                                .isLessThan(1e-12);
                    }
                }
            }
        }
    }

    @Test
    void flatJumpingAndExtremeMarginsSpendTheBudgetAndNoMore() {
        budget = 250;
        // The margin is infinite where the product overflows.
        Expr product =
                new Expr.Arithmetic(ArithmeticOperator.MULTIPLY, new Expr.Signal("y"), new Expr.Literal(1.5), false);
        Requirement positive =
                always("r", new Expr.Comparison(ComparisonOperator.GREATER, product, new Expr.Literal(0)));
        for (DoubleUnaryOperator shape : List.<DoubleUnaryOperator>of(
                _ -> 1,
                _ -> Double.MAX_VALUE,
                x -> 1 + Math.floor(3 * x),
                x -> x > 0.3 ? 1e308 : 1e-308,
                x -> x > 0.3 ? Double.MAX_VALUE : 1 + x)) {
            for (int count : List.of(1, 2, 20)) {
                Findings findings = run(pieces(count), ofInput(u -> shape.applyAsDouble(u[0] * u[19])), positive);
                assertThat(findings.verdict()).isEqualTo(Verdict.PASSED);
                assertThat(findings.simulations()).isEqualTo(budget);
            }
        }
    }

    @Test
    void aSmallSpaceOfWholeNumbersIsTriedOnce() {
        Findings findings = run(
                List.of(
                        new SearchVariable.Parameter("m.n", whole(new Interval(-1.5, 3))),
                        new SearchVariable.Input("u", whole(UNIT), StepSize.of(10), false, NO_LIMIT)),
                stimulus -> constant(stimulus, 1),
                POSITIVE);
        assertThat(findings.simulations()).isEqualTo(5 * 2 * 2);
        assertThat(findings.message()).contains("ran out of new inputs");
        assertThat(simulated.stream().map(stimulus -> stimulus.parameters().get("m.n")))
                .containsOnly(-1.0, 0.0, 1.0, 2.0, 3.0);
    }

    @Test
    void oneViolationDoesNotEndTheSearchForTheOthers() {
        Findings findings = run(
                pieces(2),
                ofInput(u -> Math.hypot(u[0] - 0.7, u[19] - 0.4) - 0.005),
                always("easy", above("u", 0.1)),
                POSITIVE,
                always("true", above("u", -3)));
        var details = (FalsifyDetails) findings.details();
        assertThat(details.cases()).extracting(CaseResult::name).containsExactly("F", "F-2");
        assertThat(details.cases().getFirst().expectations().getFirst().robustness())
                .isEqualTo(-0.1);
        assertThat(details.cases().getLast().expectations().get(1).verdict()).isEqualTo(Verdict.FAILED);
        assertThat(findings.message()).contains("closest margin 3 for \"true\"");
        assertThat(findings.simulations()).isEqualTo(budget);
    }

    @Test
    void aRareTriggerIsSoughtAndOneThatNeverHoldsIsUntested() {
        var requirement = new Requirement("r", "r", new Expr.Whenever(above("y", 0), above("u", 50)));
        assertThat(run(pieces(2), ofInput(u -> 0.004 - Math.hypot(u[0] - 0.3, u[19] - 0.8)), requirement)
                        .verdict())
                .isEqualTo(Verdict.FAILED);
        Findings never = run(pieces(2), ofInput(u -> -1 - u[0]), always("true", above("u", -3)), requirement);
        assertThat(never.verdict()).isEqualTo(Verdict.UNTESTED);
        assertThat(never.message()).contains("\"r\" was tested by none");
    }

    @Test
    void runsThatTestNothingDoNotSpoilThoseThatDo() {
        var requirement = new Requirement("r", "r", new Expr.Whenever(above("u", 0.5), above("y", 0)));
        Findings findings = run(pieces(2), ofInput(_ -> 2), always("true", above("u", -1)), requirement);
        assertThat(findings.verdict()).isEqualTo(Verdict.PASSED);
        assertThat(findings.message()).contains("1 for \"true\"", "2 for \"r\" (tested by ");
    }

    @Test
    void aResponseThatTheEndOfTheRunCutsOffIsNoPass() {
        Expr never = new Expr.Eventually(new TimeWindow(0, 60 * SECOND), above("y", 5));
        Findings findings = run(pieces(2), ofInput(_ -> 1), always("r", new Expr.Or(above("u", 0.5), never)));
        assertThat(findings.verdict()).isEqualTo(Verdict.UNTESTED);
        assertThat(findings.message()).contains("still unmet");
    }

    @Test
    void aWindowThatIsLongerThanTheRunIsStillSearched() {
        var tooLong = new Requirement("r", "r", new Expr.Always(new TimeWindow(0, 60 * SECOND), above("y", 0)));
        Findings findings = run(pieces(2), ofInput(u -> Math.hypot(u[0] - 0.3, u[19] - 0.8) - 0.002), tooLong);
        assertThat(findings.verdict()).isEqualTo(Verdict.FAILED);
    }

    @Test
    void aCrashIsNoPassAndDoesNotHideAViolation() {
        Function<Double, Function<Stimulus, Outcome>> system = limit -> stimulus -> {
            double u = stimulus.inputs().column("u")[0];
            return u > 0.9 ? new Outcome.Aborted("boom", Outcome.Cause.CRASHED) : constant(stimulus, limit - u);
        };
        Findings crashed = run(pieces(2), system.apply(2.0), POSITIVE);
        assertThat(crashed.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(crashed.message()).contains("did not complete", "boom");
        assertThat(saved.get("F").column("u")[0]).isGreaterThan(0.9);

        Findings violated = run(pieces(2), system.apply(0.85), POSITIVE);
        assertThat(violated.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(violated.message()).contains("boom");
        assertThat(((FalsifyDetails) violated.details()).crashed()).isNotEmpty();
    }

    @Test
    void aSystemThatNeverRunsIsGivenUpEarly() {
        assertThat(run(pieces(2), _ -> new Outcome.Aborted("no", Outcome.Cause.FAILED), POSITIVE)
                        .simulations())
                .isBetween(20L, 25L);
        assertThat(run(pieces(2), _ -> new Outcome.Aborted("slow", Outcome.Cause.TIMED_OUT), POSITIVE)
                        .message())
                .contains("simulations timed out");
        assertThat(simulated).hasSizeLessThan(8);
    }

    @Test
    void anImplicationIsSoughtAndUntestedAsAWheneverIs() {
        Requirement implied = always("r", new Expr.Or(new Expr.Not(above("y", 0)), above("u", 50)));
        assertThat(run(pieces(2), ofInput(u -> 0.004 - Math.hypot(u[0] - 0.3, u[19] - 0.8)), implied)
                        .verdict())
                .isEqualTo(Verdict.FAILED);
        assertThat(run(pieces(2), ofInput(u -> -1 - u[0]), implied).verdict()).isEqualTo(Verdict.UNTESTED);
    }

    @Test
    void inputsThatSettleDoNotMakeUpForOneThatSwings() {
        Function<Stimulus, Outcome> swingsIfHigh = stimulus -> {
            double[] y = new double[stimulus.inputs().grid().rows()];
            Arrays.setAll(y, row -> stimulus.inputs().column("u")[0] > 0.9 && row % 2 == 1 ? -1 : 1);
            return new Outcome.Completed(new Trace(stimulus.inputs().grid(), Map.of("y", y)));
        };
        var settles = new Requirement("r", "r", new Expr.Eventually(TimeWindow.REST_OF_RUN, POSITIVE.formula()));
        assertThat(run(pieces(2), swingsIfHigh, settles).verdict()).isEqualTo(Verdict.UNTESTED);
    }

    @Test
    void anInfinityFailsEvenWhereNoRequirementLooks() {
        Findings findings =
                run(pieces(2), ofInput(u -> u[0] > 0.9 ? Double.POSITIVE_INFINITY : 1), always("true", above("u", -1)));
        assertThat(findings.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(findings.message()).contains("y is infinite");
    }

    @Test
    void aNaNFailsEvenWhereNoRequirementLooks() {
        Findings findings = run(pieces(2), ofInput(u -> u[0] > 0.9 ? Double.NaN : 1), always("true", above("u", -1)));
        assertThat(findings.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(findings.message()).contains("y is NaN");
    }
}
