package org.tspec.semantics.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tspec.semantics.test.SampleDrawer.Distribution;

class SampleDrawerTest {
    private static final int DRAWS = 100_000;

    /** The chances are the closed forms of the distribution functions. */
    @ParameterizedTest
    @CsvSource({
        "NORMAL, 5 2, false, 7, 0.841345",
        "NORMAL, 5 2, false, 1, 0.022750",
        "UNIFORM, 2 6, false, 3, 0.25",
        "UNIFORM, 1 4, true, 1.5, 0.25",
        "TRIANGULAR, 0 1 4, false, 0.5, 0.0625",
        "TRIANGULAR, 0 1 4, false, 2.5, 0.8125"
    })
    void drawsFollowTheirDistribution(
            Distribution distribution, String parameters, boolean whole, double limit, double chance) {
        double[] arguments = Stream.of(parameters.split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
        var random = new SplittableRandom(1);
        long below = DoubleStream.generate(() -> distribution.draw(arguments, whole, random))
                .limit(DRAWS)
                .filter(value -> value < limit)
                .count();
        assertThat((double) below / DRAWS).isCloseTo(chance, within(4 * Math.sqrt(chance * (1 - chance) / DRAWS)));
    }
}
