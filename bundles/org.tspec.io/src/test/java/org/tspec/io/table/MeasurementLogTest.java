package org.tspec.io.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tspec.core.diagnostic.InputException;

class MeasurementLogTest {
    @TempDir
    Path folder;

    private MeasurementLog read(String text) throws IOException, InputException {
        return MeasurementLog.of(Table.read(Files.writeString(folder.resolve("log.csv"), text)), null);
    }

    private static double seconds(String instant) {
        return Instant.parse(instant).toEpochMilli() / 1000.0;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-03-31 14:05:00          | 2024-03-31T14:05:00Z
            2024-03-31T14:05:00.25Z      | 2024-03-31T14:05:00.25Z
            2024-03-31T14:05:00+02:00    | 2024-03-31T12:05:00Z
            2024-03-31 14:05:00 -0530    | 2024-03-31T19:35:00Z
            2024/3/31 14:05 UTC          | 2024-03-31T14:05:00Z
            2024-03                      | 2024-03-01T00:00:00Z
            31.03.2024 14:05:00,5        | 2024-03-31T14:05:00.5Z
            01.02.24                     | 2024-02-01T00:00:00Z
            3/31/2024 12:05 AM           | 2024-03-31T00:05:00Z
            31/03/99 2:05:00 pm          | 1999-03-31T14:05:00Z
            31-Mar-2024 14:05:00         | 2024-03-31T14:05:00Z
            Sun, 31 March 2024           | 2024-03-31T00:00:00Z
            Mar 31, 2024 12:05 PM        | 2024-03-31T12:05:00Z
            March 31st, 2024 at 2 p.m.   | 2024-03-31T14:00:00Z
            31. 3. 2024 14.05.30         | 2024-03-31T14:05:30Z
            2024-03-31_14-05-30          | 2024-03-31T14:05:30Z
            2024-03-31 14:05-05          | 2024-03-31T19:05:00Z
            20240331T140530Z             | 2024-03-31T14:05:30Z
            2024-Mar-31 24:00            | 2024-04-01T00:00:00Z
            2024-03-31 14:05:00 CEST     | 2024-03-31T12:05:00Z
            2024-03-31 14:05 GMT+2       | 2024-03-31T12:05:00Z
            2024-03-31T14:05+01[Etc/Any] | 2024-03-31T13:05:00Z
            31/Mar/2024:14:05:00 +0200   | 2024-03-31T12:05:00Z
            Sun Mar  3 14:05:00 PST 2024 | 2024-03-03T22:05:00Z
            March 2024                   | 2024-03-01T00:00:00Z
            03/2024                      | 2024-03-01T00:00:00Z
            2024-Q1                      | 2024-01-01T00:00:00Z
            2024Q4                       | 2024-10-01T00:00:00Z
            Q2 2024                      | 2024-04-01T00:00:00Z
            25:10:00                     | 1970-01-02T01:10:00Z
            14:05:00                     | 1970-01-01T14:05:00Z
            1711893900                   | 2024-03-31T14:05:00Z
            """)
    void timesAreReadAsPeopleWriteThem(String written, String meant) throws Exception {
        assertThat(read("timestamp;value\n" + written + ";1,5\n").times(null)).containsExactly(seconds(meant));
    }

    @Test
    void theOtherDatesDecideWhetherTheDayComesFirst() throws Exception {
        assertThat(read("d,v\n1/2/2024,1\n1/13/2024,2\n").times(null)[0]).isEqualTo(seconds("2024-01-02T00:00:00Z"));
        assertThat(read("d,v\n1/2/2024,1\n13/2/2024,2\n").times(null)[0]).isEqualTo(seconds("2024-02-01T00:00:00Z"));
        assertThat(read("d,v\n11/1/2023,1\n12/1/2023,2\n1/1/2024,3\n").times(null)[0])
                .isEqualTo(seconds("2023-11-01T00:00:00Z"));
        MeasurementLog open = read("d,v\n1/2/2024,1\n2/1/2024,2\n");
        assertThatThrownBy(() -> open.times(null))
                .hasMessageEndingWith("row 2, column 1 (d): '1/2/2024' may start with the day or with the month");
        assertThat(open.times(true)[0]).isEqualTo(seconds("2024-02-01T00:00:00Z"));
        assertThatThrownBy(() -> read("d,v\n2024-02-30,1\n").times(null))
                .hasMessageContaining("no date or time of the calendar");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            01/01/2024 02/01/2024 03/01/2024 | row 3, column 1 (d): '02/01/2024' may start with the day or with the month
            03/04/2024T10:00 03/04/2024T11:00 | may start with the day or with the month
            24-03-01 24-03-02 24-03-03       | may start or end with the year
            24.03.01 24.03.02 24.03.03       | may start or end with the year
            """)
    void datesThatFitTwoReadingsAreRefused(String dates, String message) throws Exception {
        MeasurementLog log = read("d,v\n" + dates.replace(" ", ",1\n") + ",1\n");
        assertThatThrownBy(() -> log.times(null)).hasMessageEndingWith(message);
    }

    @Test
    void daysWithAShortYearAreDays() throws Exception {
        assertThat(read("d,v\n13/02/24,1\n14/02/24,2\n").times(null))
                .containsExactly(seconds("2024-02-13T00:00:00Z"), seconds("2024-02-14T00:00:00Z"));
    }

    @Test
    void timesOfDayInOrderGoOnPastMidnight() throws Exception {
        assertThat(read("time,v\n23:59,1\n,2\n00:01,3\n").times(null)).containsExactly(86_340, Double.NaN, 86_460);
        assertThat(read("time,v\n23:59,1\n00:02,2\n00:01,3\n").times(null)).containsExactly(86_340, 120, 60);
        assertThatThrownBy(() -> read("d,v\n2024-02-03 24:01,1\n").times(null))
                .hasMessageContaining("no date or time of the calendar");
    }

    @Test
    void aLabelWithNumbersIsNoDate() throws Exception {
        assertThat(read("unit,part,time,v\npump 12 34,12-abc-34,5,1\n").times(null))
                .containsExactly(5);
    }

    @Test
    void textIsPassedOverAndMissingCellsAreNotNumbers() throws Exception {
        MeasurementLog log = read("""
                host,Date,Time,load [%],note
                a,31.03.2024,14:05,1.5,
                a,31.03.2024,14:10,NA,reboot
                a,31.03.2024,14:15,,
                a,31.03.2024,14:20,#N/A,
                """);
        assertThat(log.names()).containsExactly(log.resolve("load"));
        assertThat(log.values("load [%]")).containsExactly(1.5, Double.NaN, Double.NaN, Double.NaN);
        assertThat(log.times(null)[1]).isEqualTo(seconds("2024-03-31T14:10:00Z"));
        assertThatThrownBy(() -> log.resolve("host")).hasMessageEndingWith("holds no numbers");
        assertThatThrownBy(() -> read("v\n1\n2\n3 kW\n").values("v"))
                .hasMessageEndingWith("row 4, column 1 (v): '3 kW' is not a number");
    }

    @Test
    void aSeriesIsSortedAndSaysWhatItLeftOut() throws Exception {
        double[] times = {13, 12, 11, 10, 9, 9, 8, 7, 6, 5, 4, 3, 2};
        NumericColumns logged = new NumericColumns(Map.of("t", times)).with("v", row -> row == 2 ? Double.NaN : row);
        Dataset series = Dataset.series(logged, 1, 1);
        assertThat(series.frame().column("v")).containsExactly(12, 11, 10, 9, 8, 7, 6, 4, 3, 1, 0);
        assertThat(series.notes())
                .containsExactly(
                        "1 row left out for a missing cell",
                        "1 row left out for a repeated time",
                        "1 gap in time, which windows span");
        assertThatThrownBy(() -> Dataset.series(logged, 10, 1))
                .hasMessage("the data has 11 complete rows, but the relations need 28");
        assertThatThrownBy(() -> Dataset.series(logged.with("v", _ -> 1), 1, 1))
                .hasMessageContaining("the same value in every row");
        assertThatThrownBy(() -> Dataset.series(logged.with("v", row -> Math.max(0, 3 - row)), 1, 1))
                .hasMessageContaining("one value in the first 9 of 12 rows");
        assertThatThrownBy(() ->
                        Dataset.series(logged.pick(IntStream.range(0, 26).map(row -> row / 2)), 1, 1))
                .hasMessageContaining("repeat the time of another");
    }
}
