package org.tspec.falsify;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.TimeWindow;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Expr;
import org.tspec.expression.Metric;
import org.tspec.expression.monitor.Requirement;

/** What is left of a counterexample, and what is said where there is none. */
class SmallAnswerTest extends FunctionBench {
    /** It is negative where u has been above 0.52 for the last 3 s, and was below 0.2 for a second before. */
    private static final Function<Stimulus, Outcome> TRIPS = dynamic(u -> IntStream.range(0, u.length)
            .mapToDouble(row -> row < 4
                    ? 1
                    : Math.max(u[row - 4] - 0.2, 0.52 - Math.min(u[row - 3], Math.min(u[row - 2], u[row - 1]))))
            .toArray());

    SmallAnswerTest() {
        shrinkBudget = 50;
    }

    private static FalsifyDetails.Input worst(Findings findings) {
        return ((FalsifyDetails) findings.details()).inputs().getFirst();
    }

    @Test
    void aCounterexampleKeepsOneSwitchASmallExcursionAndAShortRun() {
        for (seed = 1; seed <= 10; seed++) {
            Findings findings = run(pieces(20), TRIPS, POSITIVE);

            double[] u = saved.get("F").column("u");
            assertThat(findings.verdict()).isEqualTo(Verdict.FAILED);
            assertThat(u.length).as("seed " + seed).isBetween(5, 6);
            assertThat(Arrays.stream(u).distinct()).hasSize(2);
            assertThat(u[u.length - 1]).isBetween(0.52, 0.6);
            assertThat(findings.message()).containsPattern("when u is [\\d.]+ until [12] s, then 0\\.\\d\\d?$");
            assertThat(worst(findings).duration()).isEqualTo(u.length - 1 + " s");
            assertThat(saved.get(worst(findings).shrinking().found()).grid().rows())
                    .isEqualTo(21);
        }
    }

    @Test
    void theShrinkingKeepsToItsOwnBudget() {
        for (int allowed : List.of(1, 2, 5)) {
            shrinkBudget = allowed;
            Findings findings = run(pieces(20), TRIPS, POSITIVE);
            assertThat(findings.verdict()).isEqualTo(Verdict.FAILED);
            assertThat(worst(findings).shrinking().simulations()).isBetween(1, allowed);
        }
    }

    @Test
    void aRunStaysAsLongAsItsTestNeedsToPass() {
        run(
                pieces(20),
                TRIPS,
                new Requirement("r", "r", new Expr.Always(new TimeWindow(0, 17 * SECOND), above("y", 0))));
        assertThat(saved.get("F").grid().rows()).isEqualTo(18);

        // On a shorter run these would fail whatever the system does.
        Function<Stimulus, Outcome> sum = dynamic(u -> IntStream.range(0, u.length)
                .mapToDouble(row -> Arrays.stream(u, 0, row).sum())
                .toArray());
        Expr rms = new Expr.Measure(Metric.RMS, List.of(new Expr.Signal("y")), 0, TimeWindow.REST_OF_RUN);
        for (Expr formula : List.of(
                new Expr.Eventually(TimeWindow.REST_OF_RUN, above("y", 5)),
                new Expr.Not(new Expr.Always(TimeWindow.REST_OF_RUN, below("y", 5))),
                new Expr.Comparison(ComparisonOperator.GREATER, rms, new Expr.Literal(3)))) {
            assertThat(run(pieces(20), sum, new Requirement("r", "r", formula)).verdict())
                    .isEqualTo(Verdict.FAILED);
            assertThat(saved.get("F").grid().rows()).isEqualTo(21);
        }
    }

    @Test
    void aMarginThatHoldsIsSaidToFallOrToHaveSettled() {
        budget = 100;
        assertThat(run(
                                pieces(2),
                                dynamic(u -> Arrays.stream(u)
                                        .map(_ -> 1.5 - u[0] * u[19])
                                        .toArray()),
                                POSITIVE)
                        .message())
                .containsPattern(
                        "\"positive\" fell from [\\d.]+ to 0.5 by simulation \\d+, and no further: it has settled");
        assertThat(run(
                                pieces(2),
                                dynamic(u -> Arrays.stream(u)
                                        .map(_ -> 100.0 / simulated.size())
                                        .toArray()),
                                POSITIVE)
                        .message())
                .contains("fell from 100 to 2 by simulation 50, and to 1 by simulation 100: it is still falling");
    }
}
