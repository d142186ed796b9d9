package org.tspec.io.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;

class TimedTableTest {
    @TempDir
    Path folder;

    private Table table(String text) throws IOException, InputException {
        return Table.read(Files.writeString(folder.resolve("in.csv"), text));
    }

    private RecordedSignal signal(String text, String name) throws IOException, InputException {
        Table table = table(text);
        return TimedTable.of(table).signal(table.requireColumn(name));
    }

    private static long[] millis(RecordedSignal signal) {
        assertThat(signal.times().lastNanos() % 1_000_000).isZero();
        return IntStream.range(0, signal.values().length)
                .mapToLong(sample -> signal.times().nanosAt(sample) / 1_000_000)
                .toArray();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            time_s               | 0                              | 0.25
            time_ms              | 0                              | 250
            timeMs               | 0                              | 250
            t_us                 | 0                              | 250000
            timestamps           | 0                              | 0.25
            Timestamp            | 0                              | 0.25
            Timestamp(ms)        | 0                              | 250
            timestamp_ns         | 0                              | 250000000
            Elapsed Time         | 0                              | 0.25
            Time (msec)          | 0                              | 250
            time [milliseconds]  | 0                              | 250
            time                 | 0 msec                         | 250 msec
            time                 | 14:03:00                       | 14:03:00.250
            Time [hh:mm:ss]      | 23:59:59.9                     | 00:00:00.15
            time                 | 11:59:59.9 AM                  | 12:00:00.15 PM
            Timestamp            | 2024-03-31T01:59:59.9+01:00    | 2024-03-31T03:00:00.15+02:00
            logged at            | 2024-12-31 23:59:59.901        | 2025-01-01 00:00:00.151
            timestamp            | 03/04/2024 10:00:00            | 03/04/2024 10:00:00.25
            Date,Time            | 31.03.2024,23:59:59.9          | 01.04.2024,00:00:00.15
            timestamp            | 1711893900.123                 | 1711893900.373
            time                 | 1711893900123                  | 1711893900373
            timestamp            | 1711893900123456               | 1711893900373456
            timestamp            | 1711893900123456789            | 1711893900373456789
            time_ms              | 1711893900123                  | 1711893900373
            """)
    void timesAsPeopleSaveThem(String name, String first, String second) throws Exception {
        String text = "Bench 4,run 2,cold,dry,loaded\n" + name + ",u\n" + first + ",1\n" + second + ",2\n";
        assertThat(millis(signal(name.startsWith("logged") ? text.substring(text.indexOf('\n') + 1) : text, "u")))
                .containsExactly(0, 250);
    }

    @Test
    void besideTheTimeSuchNamesAreSignalsUnlessTheUserSaysSo() throws Exception {
        Table table = table("time_ms,time,u\n500,0,1\n750,1,2\n");
        assertThat(millis(TimedTable.of(table).signal(2))).containsExactly(0, 1000);
        assertThat(millis(TimedTable.of(table, "time_ms").signal(2))).containsExactly(500, 750);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "time,u,v\n0,1,\n0.1,2,7\n0.2,3,NaN\n0.3,,8\n",
                "time,u,time,v\n0,1,0.1,7\n0.1,2,0.3,8\n0.2,3,,\n",
                "time [s],u,time [ms],v\n0,1,100,7\n0.1,2,300,8\n0.2,3\n",
                "time,u,time.1,v\n0,1,0.1,7\n0.1,2,0.3,8\n0.2,3,,\n",
                "u,u.time,v,v.time\n1,0,7,0.1\n2,0.1,8,0.3\n3,0.2,,\n",
                "time,u,time,v\n14:00:00,1,14:00:00.1,7\n14:00:00.1,2,14:00:00.3,8\n14:00:00.2,3,,\n",
                """
                time,u,Parameter:,Value:,BlockPath:,time,v
                ,Type: int8,gain,3.5,car/Gain,,BlockPath: car/Out
                ,Source: Input,mass,1500,,Unit: ms,Source: Output
                ,Interp: zoh,,,,,AbsTol: 0.1
                0,1,,,,100,7
                0.1,2,,,,300,8
                0.2,3,,,,,
                """
            })
    void eachSignalHasItsOwnSamples(String text) throws Exception {
        assertThat(signal(text, "u").values()).containsExactly(1, 2, 3);
        assertThat(millis(signal(text, "u"))).containsExactly(0, 100, 200);
        assertThat(signal(text, "v").values()).containsExactly(7, 8);
        assertThat(millis(signal(text, "v"))).containsExactly(100, 300);
        assertThat(TimedTable.of(table(text)).signalColumns()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            time,u/0,1/,2/                | row 3, column 1 (time): the cell is empty
            time,u,v/0,,1/1,,2/           | has no value for 'u'
            time,u,v/0,12.5,1/1,12.5,1/2,1 | is cut off: it ends in the middle of row 4
            timestamp,u/50000000,1/       | a time cannot be 50000000
            """)
    void whatIsMissingIsNamed(String text, String message) {
        assertThatThrownBy(() -> signal(text.replace('/', '\n'), "u")).hasMessageContaining(message);
    }

    @Test
    void aGapIsLongerThanTwoLostSamples() throws Exception {
        String text = IntStream.range(0, 30)
                .mapToObj(row -> row + "," + (Set.of(0, 5, 6, 12, 13, 14).contains(row) || row > 25 ? "" : row) + "\n")
                .collect(Collectors.joining("", "time,u\n", ""));
        RecordedSignal signal = signal(text, "u");

        double[] sampled = signal.sampleWithGaps(
                TimeSeries.Between.LINEAR, new Grid(StepSize.ofNanos(1_000_000_000), 30), signal.bridgedNanos());

        assertThat(IntStream.range(0, 30).filter(row -> Double.isNaN(sampled[row])))
                .containsExactly(12, 13, 14, 26, 27, 28, 29);
        assertThat(sampled).startsWith(1, 1, 2, 3, 4, 5, 6, 7);
        assertThat(signal.gaps()).isEqualTo(2);
    }
}
