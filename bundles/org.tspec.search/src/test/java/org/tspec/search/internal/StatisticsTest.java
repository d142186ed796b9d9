package org.tspec.search.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tspec.search.EvaluatedProgram;
import org.tspec.search.SearchBaseline;

class StatisticsTest {
    private static SearchBaseline.Comparison compare(List<Double> first, List<Double> second) {
        return SearchStatistics.compare(first, second, value -> value);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void uCountsThePairsThatTheFirstSampleWins(long seed) {
        var random = new SplittableRandom(seed);
        List<Double> first = random.ints(40, 0, 12).asDoubleStream().boxed().toList();
        List<Double> second = random.ints(55, 0, 9).asDoubleStream().boxed().toList();
        double wins = first.stream()
                .flatMapToDouble(one -> second.stream().mapToDouble(other -> (Math.signum(one - other) + 1) / 2))
                .sum();
        assertThat(compare(first, second).u()).isEqualTo(wins);
        assertThat(compare(first, second).a12()).isEqualTo(wins / (40 * 55));
        assertThat(compare(second, first).p()).isEqualTo(compare(first, second).p());
    }

    /** The values are those of SciPy's mannwhitneyu with method="asymptotic". */
    @Test
    void pIsThatOfTheNormalApproximation() {
        assertThat(compare(List.of(19., 22., 16., 29., 24.), List.of(20., 11., 17., 12.))
                        .p())
                .isCloseTo(0.11134688653314041, within(1e-12));
        assertThat(compare(List.of(1., 2., 2., 3., 3., 3.), List.of(1., 1., 2., 2.))
                        .p())
                .isCloseTo(0.14204981134842973, within(1e-12));
        assertThat(compare(range(30, 90), range(0, 60)).p() / 1.4065275903970576e-12)
                .isCloseTo(1, within(1e-9));
        assertThat(compare(List.of(1., 1.), List.of(1., 1.)).p()).isEqualTo(1);
    }

    private static List<Double> range(int from, int to) {
        return IntStream.range(from, to).asDoubleStream().boxed().toList();
    }

    @Test
    void rSquaredIsTheShareOfVarianceThatALineExplains() {
        // The line through (0, 0), (1, 2), (2, 1) has the slope 1/2, and leaves 1.5 of the 2 in squares.
        assertThat(SearchStatistics.rSquared(tests(0, 2, 1)).orElseThrow()).isCloseTo(0.25, within(1e-12));
        assertThat(SearchStatistics.rSquared(tests(4, 4, 4))).isEmpty();
    }

    private static List<EvaluatedProgram> tests(double... falsifications) {
        return IntStream.range(0, falsifications.length)
                .mapToObj(index -> new EvaluatedProgram(0, 0, falsifications[index], index))
                .toList();
    }
}
