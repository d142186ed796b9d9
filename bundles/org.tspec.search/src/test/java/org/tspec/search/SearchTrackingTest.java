package org.tspec.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tspec.search.SearchOptions.FINDINGS;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Expr;
import org.tspec.expression.monitor.Requirement;

/** Systems that lose their reference, never follow it, or only saturate. Every setting is derived. */
class SearchTrackingTest extends SearchFixture {
    @BeforeEach
    void giveNoSetting() {
        deriveEverySetting();
    }

    /** An integrator that starts at the operating point, under a control law from the error to its rate per second. */
    private static UnaryOperator<double[]> loop(DoubleUnaryOperator law) {
        return input -> {
            double[] output = new double[input.length];
            output[0] = 10;
            for (int row = 1; row < input.length; row++) {
                output[row] = output[row - 1] + 0.1 * law.applyAsDouble(input[row - 1] - output[row - 1]);
            }
            return output;
        };
    }

    private static List<String> names(Findings findings) {
        return ((SearchDetails) findings.details())
                .findings().stream().map(SearchFinding::name).toList();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1000, -1000, 1e200})
    void anOutputThatJumpsAwayBreaksEveryExpect(double level) {
        requirements = below(Double.MAX_VALUE);
        for (seed = 1; seed <= 2; seed++) {
            Findings findings = search(Plant.map(u -> u > 19.5 ? level : u));
            assertThat(findings.verdict()).isEqualTo(Verdict.FAILED);
            assertThat(names(findings)).containsExactly("y runs away");
            assertThat(saved.get("counterexample").column("y")).contains(level);
        }
    }

    @Test
    void aRunawayIsNamedWithoutAnExpectAndWithoutShrinking() {
        // The actuator sticks at full power once the reference has been above 17.
        UnaryOperator<double[]> sticking = input -> {
            double[] output = loop(error -> 2 * error).apply(input);
            boolean stuck = false;
            for (int row = 1; row < input.length; row++) {
                stuck |= input[row] > 17;
                output[row] = stuck ? output[row - 1] + 0.02 * (35 - output[row - 1]) : output[row];
            }
            return output;
        };
        Findings findings = search(sticking);
        assertThat(findings.verdict()).isEqualTo(Verdict.COMPLETED);
        assertThat(findings.message().lines().findFirst().orElseThrow()).contains("finding", "y runs away");
        set(FINDINGS, 0);
        assertThat(search(sticking).message()).contains("y runs away (loss): y reaches 3");
        assertThat(Arrays.stream(saved.get("loss").column("y"))).anyMatch(y -> y > 30);
    }

    @ParameterizedTest
    @ValueSource(strings = {"falsification", "fitness"})
    void aLossWithinTheRangeBreaksEveryExpect(String measure) {
        requirements = List.of(new Requirement(
                "small",
                "",
                new Expr.Comparison(ComparisonOperator.LESS, new Expr.Signal(measure), new Expr.Literal(1e9))));
        Findings findings = search(Plant.map(u -> u > 18 ? 10 : u));
        assertThat(findings.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(names(findings)).first().isEqualTo("y loses its reference");
        assertThat(((SearchDetails) findings.details()).lost()).isPositive();
    }

    @ParameterizedTest
    @ValueSource(doubles = {8, 4, 2})
    void aSaturatingActuatorIsJudgedByTheBoundAlone(double limit) {
        UnaryOperator<double[]> healthy = loop(error -> Math.clamp(2 * error, -limit, limit));
        for (seed = 1; seed <= 2; seed++) {
            requirements = below(5);
            Findings findings = search(healthy);
            assertThat(findings.verdict()).isEqualTo(Verdict.PASSED);
            assertThat(names(findings)).isNotEmpty().allMatch(name -> name.startsWith("y is too"));
            requirements = below(1e-3);
            assertThat(search(healthy).verdict()).isEqualTo(Verdict.FAILED);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.001, -1})
    void aModelThatDoesNotFollowIsUntested(double gain) {
        UnaryOperator<double[]> linear = Plant.map(u -> 10 + gain * (u - 10));
        assertThat(search(linear).verdict()).isEqualTo(Verdict.UNTESTED);
        requirements = below(0.01);
        Findings findings = search(linear);
        assertThat(findings.verdict()).isEqualTo(Verdict.UNTESTED);
        assertThat(findings.message()).contains("y does not follow its reference");
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.002, 0.1, 19})
    void aSlowOrRingingLinearLoopPasses(double gain) {
        requirements = below(1e-6);
        assertThat(search(loop(error -> gain * error)).verdict()).isEqualTo(Verdict.PASSED);
        requirements = List.of();
        Findings findings = search(loop(error -> gain * error));
        assertThat(findings.verdict()).isEqualTo(Verdict.COMPLETED);
        assertThat(findings.message()).startsWith("no finding");
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-6, 100})
    void aModelThatDoesNotRepeatIsUntested(double bound) {
        var random = new SplittableRandom(1);
        requirements = below(bound);
        Findings findings = search(Plant.map(u -> u + 0.01 * random.nextGaussian()));
        assertThat(findings.verdict()).isEqualTo(Verdict.UNTESTED);
        assertThat(findings.message()).contains("does not repeat");
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY})
    void anOutputThatIsNotFiniteFailsAlsoWithoutAnExpect(double value) {
        assertThat(search(Plant.map(u -> u < 0.5 ? value : u)).verdict()).isEqualTo(Verdict.FAILED);
    }

    @Test
    void aThresholdBelowTheErrorOfTheInitialTestsGivesNoPass() {
        give(2, 0.01);
        requirements = below(100);
        Findings findings = search(loop(error -> error));
        assertThat(findings.verdict()).isEqualTo(Verdict.UNTESTED);
        assertThat(findings.message()).contains("errorThreshold");
    }
}
