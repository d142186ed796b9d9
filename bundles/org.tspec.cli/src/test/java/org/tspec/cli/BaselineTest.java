package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables as inputs and as baselines, on a first-order lag whose step response has a closed form. */
class BaselineTest {
    private static final String LAG = """
            system Lag { fmu lag = "Lag.fmu" timestep 100 ms input u = lag.u output y = lag.y }
            """;

    @TempDir
    Path folder;

    private Sandbox sandbox;

    @BeforeEach
    void copyFmus() throws IOException {
        sandbox = new Sandbox(folder, "Lag", "Lag3", "Probe", "Faulty");
    }

    /** The response to a step at 0.5 s, as a German Excel saves it. */
    private void writeLog(String name, int rows, int rowsLate) throws IOException {
        var text = new StringBuilder("\uFEFFRig 7\r\nZeit [ms];u;y\r\n");
        for (int row = 0; row < rows; row++) {
            double y = 1 - Math.exp(-Math.max(0, row - 5 - rowsLate) * 0.1 / 0.2);
            text.append(String.format(Locale.GERMANY, "%d;%d;%.9f\r\n", 100 * row, row < 5 ? 0 : 1, y));
        }
        sandbox.write(name, text.toString());
    }

    @Test
    void aLogIsReplayedAndComparedWithoutAFalsePass() throws IOException {
        writeLog("log.csv", 21, 0);
        writeLog("early.csv", 21, -1);
        writeLog("late.csv", 21, 1);
        writeLog("later.csv", 21, 2);
        writeLog("short.csv", 11, 0);
        writeLog("long.csv", 31, 0);
        writeLog("zero.csv", 21, 99);
        Sandbox.Ended ended = sandbox.run(LAG + """
                test T on Lag {
                    duration 2 s
                    drive from "log.csv"
                    expect y matches "log.csv" with absolute = 1e-6
                    expect y matches "early.csv" with absolute = 1e-6
                    expect y matches "early.csv" with absolute = 1e-6, lagging = 100 ms
                    expect y matches "early.csv" with absolute = 1e-6, leading = 100 ms
                    expect y matches "late.csv" with absolute = 1e-6
                    expect y matches "later.csv" with absolute = 1e-6
                    expect y matches "short.csv" with absolute = 1e-6
                    expect y matches "long.csv" with absolute = 1e-6
                    expect always y matches "long.csv" with absolute = 1e-6
                    expect always[0 s, 1 s] y matches "short.csv" with absolute = 1e-6
                    expect 1.01 * y matches "log.csv" column "y" with absolute = 0.006, relative = 0.006
                    expect 1.01 * y matches "log.csv" column "y" with relative = 0.011 and u matches "log.csv"
                    expect (if time == 0 then 1 else 0 * y) matches "zero.csv" column "y"
                }
                """);
        assertThat(sandbox.job("T")
                        .at("/cases/0/expectations")
                        .valueStream()
                        .map(one -> one.get("verdict").asString()))
                .as(ended.err())
                .containsExactly(
                        "passed",
                        "failed",
                        "passed",
                        "failed",
                        "failed",
                        "failed",
                        "untested",
                        "untested",
                        "passed",
                        "passed",
                        "failed",
                        "passed",
                        "failed");
        assertThat(sandbox.expectation("T", 12).get("message").asString()).isEqualTo("violated at 0 s");
        assertThat(sandbox.expectation("T", 1).get("message").asString())
                .contains("violated at 0.5 s", "shift of one step", "0.1 s later", "'lagging'");
        assertThat(sandbox.expectation("T", 4).get("message").asString()).contains("0.1 s earlier");
        assertThat(sandbox.expectation("T", 5).get("message").asString()).doesNotContain("shift");
        assertThat(ended.out()).contains("the baseline of y has no value at 1.1 s", "goes on to 3 s");
        assertThat(sandbox.trace("T")).containsOnlyKeys("time", "u", "y");
        Map<String, double[]> band = sandbox.trace(sandbox.expectation("T", 2));
        assertThat(band).containsOnlyKeys("time", "y.expected", "y.lower", "y.upper", "margin");
        assertThat(band.get("y.lower")[6]).isCloseTo(1 - Math.exp(-0.5) - 1e-6, within(1e-9));
        assertThat(band.get("y.upper")[6]).isCloseTo(1 - Math.exp(-1) + 1e-6, within(1e-9));
    }

    @Test
    void discreteSignalsAreHeldAndTheTableGivesTheDuration() throws IOException {
        sandbox.write("in.csv", "time,u,gear,p.enable\n0,0,1,false\n2,4,3,true\n2,10,3,true\n3.9999999,10,5,false\n");
        sandbox.write("zoh.csv", "time,u\n,Interp: zoh\n0,0\n2,4\n3,4\n");
        Sandbox.Ended ended = sandbox.run("""
                system P { fmu p = "Probe.fmu" timestep 1 s input u = p.u input g = p.gear input on = p.enable output echo = p.echo }
                test T on P { drive from "in.csv" expect g matches "in.csv" }
                test Held on P { drive from "in.csv" held drive g = 7 }
                test Marked on P { drive from "zoh.csv" drive g = 7 drive on = true expect u matches "zoh.csv" }
                """);
        assertThat(ended.status()).as(ended.err()).isZero();
        assertThat(ended.err()).doesNotContain("warning");
        assertThat(sandbox.trace("T").get("u")).containsExactly(0, 2, 10, 10, 10);
        assertThat(sandbox.trace("T").get("g")).containsExactly(1, 1, 3, 3, 5);
        assertThat(sandbox.trace("T").get("on")).containsExactly(0, 0, 1, 1, 0);
        assertThat(sandbox.trace("Held").get("u")).containsExactly(0, 0, 10, 10, 10);
        assertThat(sandbox.trace("Held").get("g")).containsOnly(7);
        assertThat(sandbox.trace("Marked").get("u")).containsExactly(0, 0, 4, 4);
    }

    @Test
    void gainAndOffsetConvertAColumn() throws IOException {
        sandbox.write("in.csv", "time,u,y\n0,36,0\n2,72,0\n");
        Sandbox.Ended ended = sandbox.run(LAG + """
                test T on Lag {
                    drive u from "in.csv" gain 1 / 3.6 offset 1
                    expect u matches "in.csv" gain 1 / 3.6 offset 1 with absolute = 1e-9
                }
                """);
        assertThat(ended.status()).as(ended.err()).isZero();
        assertThat(sandbox.trace("T").get("u")[10]).isCloseTo(16, within(1e-9));
    }

    @Test
    void simulateRefusesAnInputFileThatWouldNotArrive() throws IOException {
        EditedFmu.start(sandbox.path("Lag.fmu"), "u", "start=\"0\" unit=\"m/s\"");
        Map.of(
                        "time,u [rpm]\n0,0\n1,36\n", "is in rpm, which does not convert to the FMU's m/s",
                        "time,u\n0,0\n500,1\n10000,1\n", "of which this run uses 0.1 %",
                        "time,u\n0,0\n1.002,0\n1.004,9\n1.006,0\n10,0\n", "a spike to 9 at 1.004 s")
                .forEach((table, message) -> assertThat(table).satisfies(text -> {
                    Sandbox.Ended ended = sandbox.tspec(
                            "simulate", sandbox.path("Lag.fmu"),
                            "--input-file", sandbox.write("in.csv", text),
                            "--output-file", sandbox.path("out.csv"));
                    assertThat(ended.status()).isEqualTo(2);
                    assertThat(ended.err()).contains(message);
                }));
    }

    @Test
    void checkFindsWhatIsWrongWithATable() throws IOException {
        sandbox.write("half.csv", "time,u,gear\n0,0,1\n1,0,1.5\n");
        sandbox.write("typo.csv", "time,u,gaer,echo\n0,0,1,0\n1,0,1,inf\n");
        sandbox.write("other.csv", "time,pressure\n0,0\n1,0\n");
        sandbox.write("part.csv", "time,u\n0,0\n1,0\n");
        sandbox.write("once.csv", "time,u,gear,enable\n0,0,1,1\n");
        Sandbox.Ended ended = sandbox.check("""
                system P { fmu p = "Probe.fmu" timestep 1 s input u = p.u input gear = p.gear output echo = p.echo }
                test A on P { drive from "half.csv" }
                test B on P { drive from "typo.csv" expect echo matches "typo.csv" }
                test C on P { drive from "other.csv" expect echo matches "other.csv" }
                test D on P { duration 3 s drive from "part.csv" expect echo matches "none.csv" with absolut = 1 }
                test E on P { drive from "once.csv" }
                system Q { fmu q = "Probe.fmu" timestep 1 s input u = q.u output echo = q.echo }
                test F on P { duration 3 s fault p.u noise 1 expect echo matches Q }
                """);
        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err())
                .contains(
                        "spec.tspec:2:26: error: 'half.csv', row 3, column 3 (gear): this signal cannot be 1.5",
                        "error: 'typo.csv' has no column 'gear', but one called 'gaer'",
                        "error: 'typo.csv', row 3, column 4 (echo): this signal cannot be inf",
                        "error: 'other.csv' has no column for 'u', 'gear'; it has pressure",
                        "error: 'other.csv' has no column 'echo'",
                        "warning: 'part.csv' has no column 'gear', which keeps its start value",
                        "warning: 'part.csv' covers 0 s to 1 s of a run from 0 s to 3 s",
                        "error: the table 'none.csv' does not exist",
                        "error: the tables of 'E' end before its first timestep does, at 1 s",
                        "error: 'once.csv' has a column for 'p.enable', which is not replayed",
                        "error: 'q.u' in 'Q' would get other noise than 'p.u'",
                        "did you mean 'absolute'?");
    }

    @Test
    void twoSystemsGetTheSameInputsValuesAndFaults() throws IOException {
        Sandbox.Ended ended = sandbox.run(LAG + """
                system Fine { fmu old = "Lag3.fmu" timestep 25 ms input u = old.u output y = old.y }
                system Slow { fmu old = "Lag3.fmu" set old.tau = 0.4 timestep 100 ms input u = old.u output y = old.y }
                system Crash { fmu f = "Faulty.fmu" set f.mode = 1 timestep 100 ms input u = f.u output y = f.y }
                test Same on Lag {
                    duration 2 s drive u = step(0.5 s) set lag.y0 = 3 fault lag.u gain 2 sweep lag.tau in {0.1, 0.3}
                    expect y matches Fine with absolute = 1e-12
                }
                test Other on Lag { duration 2 s drive u = step(0.5 s) expect y matches Slow with absolute = 0.1 }
                test Broken on Lag { duration 2 s drive u = 2 expect y matches Crash }
                """, "--jobs", "1");
        assertThat(sandbox.job("Same").get("verdict").asString())
                .as(ended.out())
                .isEqualTo("passed");
        assertThat(sandbox.job("Same").get("simulations").asInt()).isEqualTo(4);
        assertThat(sandbox.expectation("Other", 0).get("robustness").asDouble())
                .isCloseTo(0.1 - (Math.exp(-0.75) - Math.exp(-1.5)), within(1e-12));
        assertThat(sandbox.job("Broken").get("verdict").asString()).isEqualTo("error");
        assertThat(sandbox.job("Broken").get("message").asString()).startsWith("in Crash, ");
    }
}
