package org.tspec.io.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;

/** One drive in each binary format. The script beside the files has its formulas. */
class LogFormatsTest {
    static final Path LOGS = Path.of(URI.create(String.valueOf(LogFormatsTest.class.getResource("/logs"))));

    private static final Grid RUN = new Grid(StepSize.ofNanos(1_000_000_000), 11);

    @TempDir
    Path folder;

    static Stream<String> files() throws IOException {
        try (Stream<Path> files = Files.list(LOGS)) {
            return files
                    .map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> !name.endsWith(".py"))
                    .sorted()
                    .toList()
                    .stream();
        }
    }

    private static double[] sampled(TimedTable log, String name) throws InputException {
        return log.signal(log.table().requireColumn(name)).sample(TimeSeries.Between.LINEAR, RUN);
    }

    private static void assertIsTheDrive(Path file) throws InputException {
        TimedTable log = TimedTable.of(Table.read(file));
        double[] speed = sampled(log, "speed");
        double[] gear = sampled(log, "gear");
        assertThat(speed).containsExactly(2, 2.25, 2.5, 2.75, 3, 3.25, 3.5, 3.75, 4, 4.25, 4.5);
        assertThat(gear).containsExactly(1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3);
    }

    @ParameterizedTest
    @MethodSource("files")
    void eachHasTheSameDrive(String name) throws InputException {
        assertIsTheDrive(LOGS.resolve(name));
    }

    /** A cut may take only what is not needed, such as a comment. */
    @ParameterizedTest
    @MethodSource("files")
    void aCutFileIsNeverHalfRead(String name) throws IOException {
        byte[] bytes = Files.readAllBytes(LOGS.resolve(name));
        for (int length = name.contains("73") ? 700 : 130; length < bytes.length; length += bytes.length / 23) {
            Path file = Files.write(folder.resolve(length + name), Arrays.copyOf(bytes, length));
            try {
                assertIsTheDrive(file);
            } catch (InputException refusal) {
                assertThat(refusal).hasMessageContaining("is cut off");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"vectors.mat", "version73.mat"})
    void aMatrixHasASignalInEachColumn(String name) throws InputException {
        TimedTable log = TimedTable.of(Table.read(LOGS.resolve(name)));
        assertThat(sampled(log, "both[1]")).containsExactly(sampled(log, "speed"));
        assertThat(sampled(log, "both[2]")).containsExactly(sampled(log, "gear"));
    }

    @Test
    void anObjectGetsTheLineThatConvertsIt() {
        assertThatThrownBy(() -> sampled(TimedTable.of(Table.read(LOGS.resolve("version73.mat"))), "logsout"))
                .hasMessageContaining("'logsout' is an object of the class Simulink.SimulationData.Dataset")
                .isInstanceOfSatisfying(
                        InputException.class,
                        refusal -> assertThat(refusal.diagnostic().hint()).contains("for k = 1:logsout.numElements"));
    }

    @Test
    void aDamagedChecksumIsFound() throws IOException {
        byte[] bytes = Files.readAllBytes(LOGS.resolve("series.mat"));
        bytes[bytes.length - 1] ^= 1;
        assertThatThrownBy(() -> assertIsTheDrive(Files.write(folder.resolve("series.mat"), bytes)))
                .hasMessageContaining("is damaged");
    }

    @Test
    void aForecasterReadsThemToo() throws InputException {
        MeasurementLog log = MeasurementLog.of(Table.read(LOGS.resolve("snappy.parquet")), null);
        assertThat(log.names()).containsExactly("speed", "gear");
        assertThat(log.times(null)).startsWith(0, 0.5);
        assertThat(log.values("gear")).startsWith(1, Double.NaN, 1);
    }
}
