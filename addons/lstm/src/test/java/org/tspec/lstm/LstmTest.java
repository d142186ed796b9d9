package org.tspec.lstm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LstmTest {
    @Test
    void itLearnsAWaveAndItsGradientAgreesWithDifferences() throws UnusableTableException {
        double[] wave = IntStream.range(0, 120)
                .mapToDouble(row -> 50 + 20 * Math.sin(row * 0.7))
                .toArray();
        Lstm model = Lstm.train(wave, 4, 2, 8, 1);

        double[][] forecasts = model.forecast(wave, 200);
        double error = IntStream.range(0, forecasts.length)
                .mapToDouble(start -> Math.abs(forecasts[start][0] - wave[start + 4]))
                .average()
                .orElseThrow();
        // Repeating the newest value is wrong by 8.7 on average.
        assertThat(error).isLessThan(4);

        double[] start = Arrays.copyOf(wave, 8);
        double[] gradient = model.gradient(start, 8)[1];
        for (int index = 0; index < 4; index++) {
            double[] moved = start.clone();
            moved[1 + index] += 1e-5;
            assertThat(gradient[index])
                    .isCloseTo((model.forecast(moved, 8)[1][0] - forecasts[1][0]) / 1e-5, within(1e-5));
        }
    }
}
