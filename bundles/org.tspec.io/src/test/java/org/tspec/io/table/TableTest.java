package org.tspec.io.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.core.trace.TraceCsv;

class TableTest {
    @TempDir
    Path folder;

    private Table read(String text) throws IOException, InputException {
        return Table.read(Files.writeString(folder.resolve("in.csv"), text));
    }

    private static double[] column(Table table, String name) throws InputException {
        return table.numbers(table.column(name).orElseThrow());
    }

    static Stream<String> oneTableSavedInManyWays() {
        return Stream.of(
                "time,u,on\n0,1.5,1\n0.25,-1200,0\n",
                "\"time\",\"u\",\"on\"\r\n0.0,1.5,true\r\n2.5E-1,-1.2e+03,false\r\n",
                "\uFEFFtime;u;on\r0;1,5;WAHR\r0,25;-1.200;FALSCH",
                "sep=;\nTime;u;on;\n0;1,5;1;\n;;;\n0,25;\u22121200;0;\n",
                "time\tu\ton\n0\t1,5\tTRUE\n\n0,25\t-1200\tFALSE\n",
                "time,u,on\n0,\"1,5\",1\n\"0,25\",-1200,0\n",
                "time,u,on\n0,1.5,1\n0.25,\"-1,200\",0\n",
                "Bench 4, run 2; cold, dry\nSample time,0.25\n\n time , u , on\ns,V,1\n0, 1.5, 1\n0.25, -1200, 0\n",
                "Time [ms],u (V),on\n0,1.5,1\n250,-1200,0\n",
                "time,u,on\n[ms],[V],\n0,1.5,1\n250,-1200,0\n",
                "time,u,on\n,Type: double,Type: boolean\n,Unit: V,\n0,1.5,1\n0.25,-1200,0\n",
                "# time,u,on\n0,1.5,1\n# the step\n0.25,-1200,0\n",
                "Time,u,on\n0 sec,1.5,1\n0.25 sec,-1200,0\n",
                "Time;u;on\n00:00:00;1,5;1\n00:00:00,250;-1200;0\n",
                "time,Tout,u,on\n0,20,1.5,1\n0.25,21,-1200,0\n",
                "t,Tout,u,on\n0,20,1.5,1\n0.25,21,-1200,0\n",
                ",,Bench 4\n,,t,u,on\n,,ms,V,1\n,,0,1.5,1\n,,250,-1200,0\n",
                "time,u,on\n,Demand,Switch\nms,V,\n0,1.5,1\n250,-1200,0\n",
                "time,u,on\nElapsed,Demand,Switch\n[ms],[V],\n0,1.5,1\n250,-1200,0\n",
                "Step,250,ms\nu,on,time\n1.5,1,0\n-1200,0,0.25\n",
                "ms,V,\ntime,u,on\n0,1.5,1\n250,-1200,0\n",
                "# t,u,on\n# ms,V,-\n0,1.5,1\n250,-1200,0\n",
                "Bench 4,run 2,cold,dry\nt,u,on\n0,1.5,1\n0.25,-1200,0\n",
                "# time in ms\ntime,u,on\n0,1.5,1\n250,-1200,0\n",
                "# Bench 4; all times in milliseconds\n# cold\n\nt,u,on\n0,1.5,1\n250,-1200,0\n",
                "Time unit;ms\nOperator;Ada\nZeit;u;on\n0;1,5;1\n250;-1200;0\n",
                "time,u,on\n# time [ms], u [V]\n0,1.5,1\n250,-1200,0\n",
                "# sample time: 250 ms\n# min and max at no time in km/h\ntime,u,on\n0,1.5,1\n0.25,-1200,0\n",
                "# logged by MS Excel, local time\ntime,u,on\n0,1.5,1\n0.25,-1200,0\n",
                "# rise time in ms\ntime [s],u,on\n0,1.5,1\n0.25,-1200,0\n",
                "# T_min = -40 degC\n# time min: 0, time max: 0.25\ntime,u,on\n0,1.5,1\n0.25,-1200,0\n",
                "time,u,time.1,on\n0,1.5,0.0,1\n0.25,-1200,0.25,0\n",
                "time,u,time_gap,T1,on\n0,1.5,1,20,1\n0.25,-1200,2,21,0\n",
                "Time(s),u,on\n0,1.5,1\n0.25,-1200,0\n",
                "t/ms;u;on\n0;1,5;1\n250;-1200;0\n",
                "Zeit in ms;u;on\n0;1,5;1\n250;-1200;0\n",
                ",on,u,time\n0,1,1.5,0\n1,0,-1200,0.25\n");
    }

    @ParameterizedTest
    @MethodSource
    void oneTableSavedInManyWays(String text) throws Exception {
        Table table = read(text);
        assertThat(column(table, "u")).containsExactly(1.5, -1200);
        assertThat(column(table, "on")).containsExactly(1, 0);
        assertThat(TimedTable.of(table).rowTimes().lastNanos()).isEqualTo(250_000_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "UTF-16LE", "x-UTF-16LE-BOM", "windows-1252"})
    void encodings(String charset) throws Exception {
        Path file = Files.writeString(folder.resolve("in.txt"), "time\tH\u00F6he\n0\t3\n", Charset.forName(charset));
        assertThat(column(Table.read(file), "H\u00F6he")).containsExactly(3);
    }

    @Test
    void indicesAndArgumentsAreNoUnits() throws Exception {
        Table table = read("time,der(h),\"A[1,2]\",x[3] [m],v[km/h]\n0,1,2,3,4\n");
        assertThat(table.headings())
                .extracting(ColumnHeading::name)
                .containsExactly("time", "der(h)", "A[1,2]", "x[3]", "v");
        assertThat(table.headings()).extracting(ColumnHeading::unit).containsExactly("", "", "", "m", "km/h");
    }

    @Test
    void simulinksPropertiesMayComeInAnyOrder() throws Exception {
        Table table = read("time,u,v\n,Type: double,Unit: m\n,Unit: V,Interp: linear\n,Interp: zoh,\n0,1,2\n");
        assertThat(table.headings()).extracting(ColumnHeading::unit).containsExactly("", "V", "m");
        assertThat(List.of(table.isHeld(1), table.isHeld(2))).containsExactly(true, false);
    }

    @ParameterizedTest
    @CsvSource({"60,false", "3000,false", "7,false", "10,true", "100,true"})
    void roundedTimesDelayNoValue(int perSecond, boolean singlePrecision) throws Exception {
        var text = new StringBuilder("time,u\n");
        for (int row = 0; row < 500; row++) {
            double time = (double) row / perSecond;
            text.append(singlePrecision ? (float) time : time)
                    .append(',')
                    .append(row)
                    .append('\n');
        }
        Table table = read(text.toString());
        var grid = new Grid(StepSize.ofNanos(Times.nanos(1.0 / perSecond)), 500);
        assertThat(TimedTable.of(table).rowTimes().sample(table.numbers(1), TimeSeries.Between.HELD, grid))
                .containsExactly(table.numbers(1));
    }

    @Test
    void aChangeThatIsMeantToComeAfterARowDoes() throws Exception {
        Table table = read("time,u\n0,0\n1,0\n1.00000001,1\n2.001,2\n");
        assertThat(TimedTable.of(table)
                        .rowTimes()
                        .sample(
                                table.numbers(1),
                                TimeSeries.Between.HELD,
                                new Grid(StepSize.ofNanos(Times.nanos(1)), 4)))
                .containsExactly(0, 0, 1, 2);
    }

    @Test
    void anArrayIsOneCell() throws Exception {
        Table table = read("time,v\n0,1 2.5 3\n1,4  5 6\n");
        assertThat(table.arrays(1, 3)).isDeepEqualTo(new double[][] {{1, 4}, {2.5, 5}, {3, 6}});
        assertThatThrownBy(() -> table.arrays(1, 2))
                .hasMessageEndingWith("row 2, column 2 (v): the array has 2 elements, but this cell has 3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
                    time,u/0,1//1,          | row 4, column 2 (u): the cell is empty
                    time,u/0,1/1,5 V        | row 3, column 2 (u): '5 V' is not a number
                    time,u/0,1/1,1d         | '1d' is not a number
                    time,u/s,V/0,1/#REF!,2  | row 4, column 1 (time): '#REF!' is not a time
                    time,u/#REF!,#REF!/1,2  | row 2, column 1 (time): '#REF!' is not a time
                    time,u/0,1/#\u00A1REF!,2  | row 3, column 1 (time)
                    time;u/0;1.234          | row 2, column 2 (u): '1.234' may have a decimal mark or a thousands
                    time,u/0,"1,234"        | '1,234' may have a decimal mark or a thousands
                    time,u/0,1,5            | row 2, column 3: this column has no name in row 1
                    time,u/0,1/1,"2/2,3     | row 3: a quote is not closed
                    time,u/1,1/0.5,2        | row 3, column 1 (time): the time goes back from 1 to 0.5
                    time,u/01:30,1          | row 2, column 1 (time): '01:30' may be hours and minutes, or minutes and seconds
                    time,u/nan,1            | a time cannot be nan
                    time [rpm],u/0,1        | 'rpm' is not a unit of time
                    time,u,u/0,1,2          | has 'u' twice, in columns 2 and 3
                    u,time,v,time/1,0,1,2   | has times in columns 2 and 4
                    time,time.1,u/0,5,2     | has times in columns 1 and 2
                    time,v,Zeit,u/0,1,5,2   | has times in columns 1 and 3
                    Time,v,Time_1,u/0,1,5,2 | has times in columns 1 and 3
                    time,v,time_u,u/0,1,5,2 | has times in columns 1 and 3
                    time\tu/0\t900/1\t2.000 | row 3, column 2 (u): '2.000' may have a decimal mark or a thousands
                    Units: ms and V/time,u/0,1 | row 1 mentions 'ms', so the unit of the times is not clear
                    time in s/time in ms/time,u/0,1 | row 2 mentions 'ms', so the unit of the times is not clear
                    Time (min): 90/time,u/0,1 | row 1 mentions 'min', so the unit of the times is not clear
                    time, h, v/time,u,on,off/0,1,0,0 | row 1 mentions 'h', so the unit of the times is not clear
                    units: min and V/time,u/0,1 | row 1 mentions 'min', so the unit of the times is not clear
                    x,u/0,1                 | has no column 'time', only x, u
                    0,1/1,2                 | has no row of names above row 1
                    time,u                  | has no numbers below the names in row 1
                    /                       | is empty
                    """)
    void whatIsAmbiguousOrMissingIsNamed(String text, String message) {
        assertThatThrownBy(() -> {
                    Table table = read(text.replace('/', '\n'));
                    var _ = TimedTable.of(table).rowTimes();
                    var _ = column(table, "u");
                })
                .isInstanceOf(InputException.class)
                .hasMessageContaining("in.csv")
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"# time in min", "# t in min", "# Time [min]", "# time unit: min", "# Zeit/min"})
    void aCommentCanStateMinutes(String comment) throws Exception {
        assertThat(TimedTable.of(read(comment + "\ntime,u\n0,0\n2,1\n"))
                        .rowTimes()
                        .lastNanos())
                .isEqualTo(Times.nanos(120));
    }

    @Test
    void tonnesPerHourAreNoTimesInHours() {
        assertThatThrownBy(() ->
                        TimedTable.of(read("# flow (t/h)\ntime,u\n0,0\n2,1\n")).rowTimes())
                .hasMessageContaining("the unit of the times is not clear");
    }

    @Test
    void anArrayIsWrittenAsOneCell() throws IOException {
        var trace = new Trace(
                new Grid(StepSize.ofNanos(Times.nanos(1)), 2),
                Map.of("v[1]", new double[] {1, 3}, "v[2]", new double[] {2, 4.5}));
        var text = new StringWriter();
        TraceCsv.write(trace, 0, Map.of("v", List.of("v[1]", "v[2]")), text);
        assertThat(text).hasToString("time,v\n0,1 2\n1,3 4.5\n");
    }

    @Test
    void aRepeatedTimeIsAJump() throws Exception {
        Table table = read("time,u\n1,0\n3,4\n3,10\n5,0\n");
        TimeSeries times = TimedTable.of(table).rowTimes();
        var grid = new Grid(StepSize.ofNanos(Times.nanos(1)), 7);
        assertThat(times.sample(table.numbers(1), TimeSeries.Between.LINEAR, grid))
                .containsExactly(0, 0, 2, 10, 5, 0, 0);
        assertThat(times.sample(table.numbers(1), TimeSeries.Between.HELD, grid))
                .containsExactly(0, 0, 0, 10, 10, 0, 0);
    }

    /** In quadratic time, each of these would take hours. */
    @ParameterizedTest
    @ValueSource(strings = {"\u0130", " ", " (", "[", "1", "1 ", "1:", ".000"})
    @Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aHugeCellIsAName(String piece) throws Exception {
        String name = "1" + piece.repeat(2_000_000 / piece.length()) + "?";

        Table table = read("time," + name + "\n0,7\n");

        assertThat(column(table, name)).containsExactly(7);
    }

    @Test
    void aWrittenTraceIsReadBackExactlyWithEitherDecimalMark() throws Exception {
        var random = new SplittableRandom(1);
        for (int trial = 0; trial < 100; trial++) {
            var grid = new Grid(StepSize.ofNanos(random.nextLong(1, 1_000_000_000)), random.nextInt(2, 30));
            double[] values = random.doubles(grid.rows())
                    .map(value -> (value - 0.5) * Math.pow(10, random.nextInt(-20, 20)))
                    .toArray();
            var text = new StringWriter();
            TraceCsv.write(new Trace(grid, Map.of("-u", values)), text);
            for (String saved :
                    List.of(text.toString(), text.toString().replace(',', ';').replace('.', ','))) {
                Table table = read(saved);
                assertThat(TimedTable.of(table).rowTimes().sample(column(table, "-u"), TimeSeries.Between.LINEAR, grid))
                        .containsExactly(values);
            }
        }
    }
}
