package org.tspec.search.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;

/** The quick ways to compute, against the plain ones. */
class ShortcutsTest {
    private static final Grid GRID = new Grid(StepSize.ofNanos(10_000_000), 333);

    @Test
    void aSketchNeverChangesWhetherInputsAreSimilar() {
        var random = new SplittableRandom(2);
        for (int round = 0; round < 300; round++) {
            double[][] first = input(random);
            double[][] second = input(random);
            double distance = Distance.between(first, second);
            assertThat(new InputDeviation(first).resembles(new InputDeviation(second), distance * 1.001))
                    .isTrue();
            assertThat(new InputDeviation(first).resembles(new InputDeviation(second), distance * 0.999))
                    .isFalse();
        }
    }

    private static double[][] input(RandomGenerator random) {
        return Stream.generate(
                        () -> InputPattern.Corners.random(1, GRID, random).sample(GRID))
                .limit(2)
                .toArray(double[][]::new);
    }
}
