package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Systems that are logs. */
class RecordedLogTest {
    private static final String RECORDED = """
            system Recorded {
                log "drives/*.csv"
                timestep 100 ms
                output speed = column "VehSpd" gain 3.6
                output brake
            }
            """;

    @TempDir
    Path folder;

    private Sandbox sandbox;

    @BeforeEach
    void copyFmus() throws IOException {
        sandbox = new Sandbox(folder, "Car", "Probe");
    }

    /** From 50 s on at 10 Hz, with the brake at 2 Hz and 7 from 52 s. A row whose speed is NaN is left out. */
    private void writeDrive(String name, int rows, IntToDoubleFunction speed) throws IOException {
        sandbox.write(
                "drives/" + name,
                IntStream.range(0, rows)
                        .filter(row -> !Double.isNaN(speed.applyAsDouble(row)))
                        .mapToObj(row -> (50_000 + 100 * row) + "," + speed.applyAsDouble(row) + ","
                                + (row % 5 > 0 ? "" : row < 20 ? "0" : "7") + "\n")
                        .collect(Collectors.joining("", "time_ms,VehSpd [m/s],brake\n", "")));
    }

    private Map<String, String> verdicts(String job) {
        return sandbox.job(job)
                .get("cases")
                .valueStream()
                .collect(Collectors.toMap(
                        one -> one.get("name").asString(),
                        one -> one.get("verdict").asString()));
    }

    @Test
    void eachFileIsACaseAndAGapIsNeverAPass() throws IOException {
        writeDrive("good.csv", 100, _ -> 10.5);
        writeDrive("short.csv", 40, _ -> 10.5);
        writeDrive("fast.csv", 100, row -> row == 70 ? 20.5 : 10.5);
        writeDrive("gap.csv", 100, row -> row > 40 && row < 60 ? Double.NaN : 10.5);
        writeDrive("both.csv", 100, row -> row > 40 && row < 60 ? Double.NaN : row == 70 ? 20.5 : 10.5);
        sandbox.write("drives/cut.csv", "time_ms,VehSpd [m/s],brake\n0,10.5,0\n100,10.5,0\n200,1");
        sandbox.write("drives/other.csv", "time,rpm\n0,1\n1,2\n");
        String spec = RECORDED + """
                test Limit on Recorded { expect always speed < 50 }
                test Early on Recorded { expect always[0 s, duration / 3] speed < 50  expect eventually brake }
                test Peak on Recorded { expect eventually speed > 50 }
                test Mean on Recorded { expect mean(speed) < 50 }
                test Press on Recorded { expect whenever rises(brake) then (time == 2 s and brake == true) }
                test Longer on Recorded { duration 6 s  expect always speed > 0 }
                """;

        assertThat(sandbox.run(spec, "--jobs", "2").status()).isEqualTo(3);

        assertThat(verdicts("Limit"))
                .isEqualTo(Map.of(
                        "good.csv",
                        "passed",
                        "short.csv",
                        "passed",
                        "fast.csv",
                        "failed",
                        "gap.csv",
                        "untested",
                        "both.csv",
                        "failed",
                        "cut.csv",
                        "error",
                        "other.csv",
                        "error"));
        assertThat(verdicts("Early")).containsEntry("gap.csv", "passed").containsEntry("short.csv", "passed");
        assertThat(verdicts("Peak"))
                .contains(
                        Map.entry("good.csv", "failed"),
                        Map.entry("gap.csv", "untested"),
                        Map.entry("both.csv", "passed"));
        assertThat(verdicts("Mean")).contains(Map.entry("fast.csv", "passed"), Map.entry("gap.csv", "untested"));
        assertThat(verdicts("Press")).containsEntry("good.csv", "passed");
        assertThat(verdicts("Longer")).contains(Map.entry("good.csv", "passed"), Map.entry("short.csv", "untested"));
        assertThat(sandbox.job("Limit").toString())
                .contains(
                        "the log has no speed from 4.1 s to 5.9 s",
                        "is cut off",
                        "has no column 'VehSpd'",
                        "violated at 7 s");
        JsonNode both = sandbox.job("Limit").get("cases").get(2);
        assertThat(both.at("/expectations/0/robustness").asDouble()).isCloseTo(50 - 3.6 * 20.5, within(1e-9));

        String parallel = Sandbox.timeless(sandbox.path("out/report.html"));
        sandbox.run(spec, "--jobs", "1");
        assertThat(Sandbox.timeless(sandbox.path("out/report.html"))).isEqualTo(parallel);
        assertThat(sandbox.run(spec, "--only", "Limit:good.csv").status()).isZero();
    }

    @Test
    void aRequirementOfTheModelGetsItsUnitsAndItsDerivedSignals() throws IOException {
        sandbox.write("si.csv", "Timestamp,speed [m/s],braking\n14:00:00,25.5,0\n14:00:01,26.5,2\n14:00:02,27.5,2\n");
        sandbox.run("""
                system Car {
                    fmu car = "Car.fmu"  input braking = car.brake  output speed = car.speed  timestep 1 s
                    signal excess = speed - 90
                }
                requirement Limit on Car: always (excess < 0 or not braking)
                system Recorded { log "si.csv"  output speed  output braking }
                test Road on Recorded { expect Limit  expect always speed < 30 }
                """);

        assertThat(sandbox.expectation("Road", 0).get("robustness").asDouble()).isCloseTo(90 - 99, within(1e-9));
        assertThat(sandbox.expectation("Road", 1).get("robustness").asDouble()).isEqualTo(2.5);
    }

    @Test
    void stepFiguresBaselinesAndTheStatesOfAnMdfFile() throws IOException {
        sandbox.write(
                "step.csv",
                IntStream.rangeClosed(0, 500)
                        .mapToObj(row -> 10 * row + "," + (1 - Math.exp(-Math.max(0, row - 10) / 50.0)) + ","
                                + (row >= 10) + "\n")
                        .collect(Collectors.joining("", "ticks [ms],y,r\n", "")));
        Files.copy(
                Sandbox.ROOT.resolve("bundles/org.tspec.io/src/test/resources/logs/transposed.mf4"),
                sandbox.path("a.mf4"));
        Files.copy(
                Sandbox.ROOT.resolve("bundles/org.tspec.io/src/test/resources/logs/structure.mat"),
                sandbox.path("b.mat"));

        sandbox.write("si.csv", "time,speed [m/s]\n0," + 2 / 3.6 + "\n10," + 4.5 / 3.6 + "\n");

        Sandbox.Ended ended = sandbox.run("""
                system Rig { log "step.csv"  with timeColumn = "ticks"  output y  output r }
                test Step on Rig { expect abs(riseTime(y, r) - 0.5 s * log(9)) < 20 ms }
                system Drive { log "a.mf4"  output speed  output gear }
                test Same on Drive { expect speed matches "b.mat"  expect speed matches "si.csv" with absolute = 1e-9
                    expect always[4 s, 7 s] gear == HIGH }
                test Named on Echo { with timeColumn = "ticks"  drive u from "step.csv" column "y"  expect eventually u > 0.9 }
                system Echo { fmu p = "Probe.fmu"  timestep 500 ms  input u = p.u  output echo = p.initialInput }
                test Replay on Echo { drive u from "a.mf4" column "speed"  expect u matches "b.mat" column "speed" }
                """);

        assertThat(ended.status()).as(ended.err() + ended.out()).isZero();
    }

    @Test
    void aSpikeBetweenTwoSamplesIsNotPassedOver() throws IOException {
        writeDrive("spike.csv", 100, row -> row == 33 ? 90.5 : 10.5);
        String spec = RECORDED.replace("100 ms", "1 s") + "test Limit on Recorded { expect always speed < 50 }";

        assertThat(sandbox.run(spec).out()).contains("untested: speed has a spike to 325.8 at 3.3 s");
        assertThat(sandbox.run(spec.replace("3.6", "3.6 sampled")).status()).isZero();
    }

    @Test
    void noFileIsJudgedByTheRateOrTheUnitOfAnother() throws IOException {
        sandbox.write("rates/a.csv", "time,x\n0,0\n1,100\n2,100\n");
        sandbox.write(
                "rates/b.csv", "time,x\n0,0\n0.25,100\n0.5,100\n0.75,100\n1,100\n1.25,103\n1.5,100\n1.75,100\n2,100\n");
        sandbox.write("units/a.csv", "time,x [m/s]\n0,20\n1,20\n");
        sandbox.write("units/b.csv", "time,x [km/h]\n0,110\n1,110\n");
        sandbox.write("units/c.csv", "time,x\n0,1\n1,1\n");
        sandbox.write("tail.csv", "time,x\n0,1\n1,1\n2,1\n3,1\n3.4,200\n");
        sandbox.write("coarse.csv", "time,x\n0,1\n0,200\n0,1\n1,1\n1,1\n1,1\n");
        String spec = Stream.of("rates/*", "units/*", "tail.csv", "coarse.csv")
                .map(files -> "system %1$s { log \"%2$s\"  output x }  test %1$s on %1$s { expect always x < 102 }\n"
                        .formatted(files.substring(0, 4), files))
                .collect(Collectors.joining());

        Sandbox.Ended ended = sandbox.run(spec.replaceAll(".*coarse.*", "")
                + "test Same on tail { expect always[0 s, 3 s] x matches \"tail.csv\" }");

        assertThat(ended.out())
                .contains("x is 103", "x is 200", "has 'x' in km/h, but another log has it in m/s", "without a unit")
                .contains("passed    test Same");
        assertThat(sandbox.check(spec).err()).contains("the time of the sample before");
    }

    @Test
    void checkNamesWhatALogCannotDo() throws IOException {
        writeDrive("good.csv", 10, _ -> 1);
        Sandbox.Ended ended = sandbox.check(RECORDED + """
                system Car { fmu car = "Car.fmu"  output speed = car.speed  output brake }
                system Typo { log "drives/good.csv"  output brak  fmu car = "Car.fmu" }
                system None { log "drives/*.mf4"  output brake }
                falsify Search on Recorded { duration 1 s  expect always speed < 1 }
                test Compare on Car { duration 1 s  expect speed matches Recorded }
                test Road on Recorded { sweep from "a.csv"  expect speed matches Car }
                campaign All { include Road }
                """);

        assertThat(ended.err())
                .contains(
                        "this output names no variable, and 'Car' has no log",
                        "has no column 'brak'",
                        "did you mean 'brake'?",
                        "'Typo' is a log, which has only outputs",
                        "no file matches '*.mf4'",
                        "10:9: error: 'Recorded' is a log, and cannot be simulated",
                        "compare with its file",
                        "'Recorded' is a log, in which nothing can be changed",
                        "a log has no inputs that another system could get",
                        "13:16: error: 'Recorded' is a log");
    }

    @Test
    void inspectListsChannelsUnitsAndRates() throws IOException {
        writeDrive("gap.csv", 100, row -> row > 40 && row < 70 ? Double.NaN : row);
        assertThat(sandbox.tspec("inspect", sandbox.path("drives/gap.csv")).out())
                .containsPattern("VehSpd.* m/s +71 +0.1 s +50 s to 59.9 s +0 to 99 +1 gap")
                .containsPattern("brake +15 +0.5 s");
    }
}
