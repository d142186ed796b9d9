package org.tspec.io.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Tolerance;

/** Logs at 1 kHz in a run at 100 Hz: what every log loses is no spike, and what is added to one is found. */
class SampledColumnTest {
    private static final int ROWS = 2001;
    private static final Grid RUN = new Grid(StepSize.ofNanos(10_000_000), 201);

    @TempDir
    Path folder;

    private TimeSeries times() throws IOException, InputException {
        String text =
                IntStream.range(0, ROWS).mapToObj(row -> row + "\n").collect(Collectors.joining("", "time [ms]\n", ""));
        return TimedTable.of(Table.read(Files.writeString(folder.resolve("log.csv"), text)))
                .rowTimes();
    }

    @Test
    void noiseWavesAndJumpsAreNoSpikesButHideNone() throws IOException, InputException {
        TimeSeries times = times();
        var random = new SplittableRandom(15);
        for (int trial = 0; trial < 300; trial++) {
            int period = random.nextInt(400, 1500);
            double noise = trial % 2 == 0 ? 0 : 0.02;
            IntToDoubleFunction shape = List.<IntToDoubleFunction>of(
                            _ -> 0,
                            row -> Math.sin(2 * Math.PI * row / period),
                            row -> (double) (row % period) / period,
                            row -> row % period < period / 2 ? 1 : 0,
                            row -> Math.rint(50 * Math.sin(2 * Math.PI * row / period)) / 50)
                    .get(trial % 5);
            double[] values = IntStream.range(0, ROWS)
                    .mapToDouble(row -> shape.applyAsDouble(row) + noise * random.nextGaussian())
                    .toArray();
            var signal = new RecordedSignal(times, values, 0, times.lastNanos(), true);
            var clean = new SampledColumn(signal, TimeSeries.Between.LINEAR, RUN);
            var tolerance = new Tolerance(6 * noise + 0.021, 0, 0, 0);
            assertThat(clean.spikeInInput()).as("trial %d", trial).isEmpty();
            assertThat(clean.spikeInBaseline(tolerance, TimeWindow.REST_OF_RUN))
                    .as("trial %d", trial)
                    .isEmpty();

            int row = 10 * random.nextInt(18) + random.nextInt(1, 10);
            values[row] += random.nextBoolean() ? 2 : -2;
            var spiked = new SampledColumn(signal, TimeSeries.Between.LINEAR, RUN);
            assertThat(spiked.spikeInInput().map(SampledColumn.Spike::nanos))
                    .as("trial %d", trial)
                    .contains(row * 1_000_000L);
            assertThat(spiked.spikeInBaseline(tolerance, TimeWindow.REST_OF_RUN))
                    .isPresent();
            assertThat(spiked.spikeInBaseline(tolerance, new TimeWindow(200_000_000, 2_000_000_000)))
                    .isEmpty();
            assertThat(spiked.spikeInBaseline(new Tolerance(3, 0, 0, 0), TimeWindow.REST_OF_RUN))
                    .isEmpty();
        }
    }
}
