package org.tspec.falsify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tspec.core.job.Journal;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.TimeWindow;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Expr;
import org.tspec.expression.monitor.Requirement;

/** The search on systems with dynamics, in steps of 50 ms. */
class DynamicsTest extends FunctionBench {
    DynamicsTest() {
        step = StepSize.ofNanos(SECOND / 20);
    }

    /** A lightly damped mode with a period of 1.6 s, which starts far from rest. */
    private static double[] resonance(double[] u) {
        double[] y = new double[u.length];
        y[0] = 3;
        y[1] = 3;
        for (int row = 2; row < y.length; row++) {
            y[row] = 2 * 0.985 * Math.cos(0.2) * y[row - 1] - 0.985 * 0.985 * y[row - 2] + 0.01 * u[row - 1];
        }
        return y;
    }

    private void assertFound(List<SearchVariable> variations, Function<Stimulus, Outcome> system, Requirement wanted) {
        for (seed = 1; seed <= 3; seed++) {
            uniform = false;
            assertThat(run(variations, system, wanted).verdict())
                    .as("seed " + seed)
                    .isEqualTo(Verdict.FAILED);
        }
        uniform = true;
        assertThat(run(variations, system, wanted).verdict()).isNotEqualTo(Verdict.FAILED);
    }

    /** The most that a linear system can reach is its free response plus the positive part of its impulse response. */
    @Test
    void aResonanceIsDrivenToNearlyItsBound() {
        double[] free = resonance(new double[401]);
        double bound = free[400];
        for (int row = 0; row < 400; row++) {
            double[] impulse = new double[401];
            impulse[row] = 1;
            bound += Math.max(0, resonance(impulse)[400] - free[400]);
        }
        budget = 25;
        var atTheEnd = new TimeWindow(20 * SECOND, 20 * SECOND);
        assertFound(
                pieces(400),
                dynamic(DynamicsTest::resonance),
                new Requirement("r", "r", new Expr.Always(atTheEnd, below("y", 0.98 * bound))));
    }

    /** The first part is always nearer, and no input moves it. */
    @Test
    void aPartOfAConjunctionDoesNotHideAnother() {
        budget = 100;
        var late = new TimeWindow(15 * SECOND, 20 * SECOND);
        Expr stuck = new Expr.Always(new TimeWindow(0, 0), below("y", 3.001));
        assertFound(
                pieces(400),
                dynamic(DynamicsTest::resonance),
                new Requirement("r", "r", new Expr.And(stuck, new Expr.Always(late, below("y", 1.1)))));
    }

    /** The robustness is 0 unless the mode is left within 3 s, which needs a mean input of 0.8 to within 0.002. */
    @Test
    void aModeThatIsLeftSoonerLeadsToTheViolation() {
        Function<Stimulus, Outcome> modes = dynamic(u -> {
            double stay = 59 + 500 * Math.abs(Arrays.stream(u, 0, 40).sum() / 40 - 0.8);
            return IntStream.range(0, u.length)
                    .mapToDouble(row -> row >= 40 && row < 40 + stay ? 1 : 0)
                    .toArray();
        });
        var window = new TimeWindow(2 * SECOND, 5 * SECOND);
        Expr stays = new Expr.Always(window, compared("y", ComparisonOperator.EQUAL, 1));
        assertFound(pieces(400), modes, new Requirement("r", "r", stays));
    }

    /** It fails when a button is held for 4 s, released for 1 s, and pressed again. */
    @Test
    void aBooleanGetsAFewSwitches() {
        budget = 60;
        Function<Stimulus, Outcome> button = dynamic(u -> IntStream.range(0, u.length)
                .mapToDouble(row -> row >= 100
                                && u[row] == 1
                                && Arrays.stream(u, row - 20, row).allMatch(value -> value == 0)
                                && IntStream.range(80, row)
                                        .anyMatch(end -> u[end] == 0
                                                && Arrays.stream(u, end - 80, end)
                                                                .sum()
                                                        == 80)
                        ? -1
                        : 1)
                .toArray());
        assertFound(pieces(400, whole(UNIT)), button, POSITIVE);
    }

    @Test
    void moreCoresChangeNothingAndAllGetWork() {
        Requirement holds = always("r", below("y", 4));
        Requirement breaks =
                new Requirement("b", "b", new Expr.Always(new TimeWindow(15 * SECOND, 20 * SECOND), below("y", 1.1)));
        shrinkBudget = 20;
        budget = 200;
        Findings alone = run(pieces(400), dynamic(DynamicsTest::resonance), holds, breaks);
        int oneByOne = batches.size();
        cores = 8;
        Findings together = run(pieces(400), dynamic(DynamicsTest::resonance), holds, breaks);
        assertThat(together).isEqualTo(alone);
        assertThat(batches.subList(0, 5)).containsOnly(8);
        assertThat(batches).allMatch(size -> size <= 8).hasSizeLessThan(oneByOne / 3);
    }

    @Test
    void aKilledSearchGoesOnWhereItWas() {
        budget = 60;
        Requirement holds = always("r", below("y", 4));
        Function<Stimulus, Outcome> system = stimulus -> stimulus.inputs().column("u")[7] == 0
                ? new Outcome.Aborted("boom", Outcome.Cause.CRASHED)
                : dynamic(DynamicsTest::resonance).apply(stimulus);
        Findings whole = run(pieces(40), system, holds);
        Map<String, List<String>> notes = new HashMap<>();
        journal = new Journal() {
            @Override
            public Optional<List<String>> recall(String key) {
                return Optional.ofNullable(notes.get(key));
            }

            @Override
            public void note(String key, List<String> values) {
                notes.put(key, values);
            }
        };
        assertThatThrownBy(() -> run(
                        pieces(40),
                        stimulus -> {
                            if (simulated.size() > 45) {
                                throw new CancellationException();
                            }
                            return system.apply(stimulus);
                        },
                        holds))
                .isInstanceOf(CancellationException.class);

        assertThat(run(pieces(40), system, holds)).isEqualTo(whole);
        assertThat(simulated).hasSize(15);
    }
}
