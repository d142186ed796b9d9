package org.tspec.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import org.junit.jupiter.api.Test;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.Verdict;

class PassRateAnalysisTest {
    /** The chance of at least so many successes, term by term. */
    private static double tail(int successes, int trials, double rate) {
        double sum = 0;
        double choices = 1;
        for (int count = 0; count <= trials; count++) {
            sum += count >= successes ? choices * Math.pow(rate, count) * Math.pow(1 - rate, trials - count) : 0;
            choices = choices * (trials - count) / (count + 1);
        }
        return sum;
    }

    @Test
    void theBoundsAreWhereTheBinomialTailsReachTheirShare() {
        var random = new SplittableRandom(5);
        for (int trial = 0; trial < 50; trial++) {
            int trials = random.nextInt(2, 500);
            int successes = random.nextInt(1, trials);
            assertThat(tail(successes, trials, PassRateAnalysis.lower(successes, trials)))
                    .isCloseTo(0.025, within(1e-8));
            assertThat(tail(successes + 1, trials, PassRateAnalysis.upper(successes, trials)))
                    .isCloseTo(0.975, within(1e-8));
        }
        assertThat(List.of(PassRateAnalysis.lower(0, 9), PassRateAnalysis.upper(9, 9)))
                .containsExactly(0.0, 1.0);
    }

    private static PassRateAnalysis analysis(DoubleFunction<Verdict> verdict) {
        var values = new LinkedHashMap<String, double[]>();
        values.put("idle", new SplittableRandom(1).doubles(500).toArray());
        values.put("cause", new SplittableRandom(2).doubles(500).toArray());
        return new PassRateAnalysis(
                new SamplingPlan(values, OptionalDouble.empty()),
                Arrays.stream(values.get("cause"))
                        .mapToObj(value -> new CaseResult("", verdict.apply(value), null, null, List.of()))
                        .toList());
    }

    @Test
    void failuresAtBothEndsOfARangeAreTracedToIt() {
        assertThat(analysis(value -> Math.abs(value - 0.5) > 0.4 ? Verdict.FAILED : Verdict.PASSED)
                        .passRate()
                        .parameters())
                .extracting(parameter -> parameter.name() + " " + parameter.drivesFailures())
                .containsExactly("cause true", "idle false");
    }

    @Test
    void anUntestedSampleNeitherPassesNorFails() {
        assertThat(analysis(value -> value > 0.5 ? Verdict.UNTESTED : Verdict.PASSED)
                        .verdict(0.9))
                .isEqualTo(Verdict.UNTESTED);
    }
}
