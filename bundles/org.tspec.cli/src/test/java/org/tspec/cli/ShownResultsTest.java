package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Names of items, units of margins and notes on passes, wherever a person reads them. */
class ShownResultsTest {
    /** With a force of 1 N, the position in metres is the time in seconds. */
    private static final String SLIDER = """
            const k = 1
            system S { fmu m = "Plant.fmu"  timestep 500 ms  input u = m.force  output y = m.position }
            """;

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Probe", "Plant");
        Archives.edit(sandbox, "Plant", "<Real/>", "<Real unit=\"m\"/>");
        Archives.edit(sandbox, "Probe", "<Integer start=\"0\"", "<Integer start=\"1\"");
        Archives.enumerate(sandbox, "Probe", "gear|offset", 1, 10, 20);
    }

    @Test
    void inspectListsTheItems() {
        assertThat(sandbox.tspec("inspect", sandbox.path("Probe.fmu")).out())
                .containsPattern("gear +Enumeration +discrete += OFF.*\\R +items: OFF = 1, ECO = 10, SPORT = 20\\R");
    }

    @Test
    void theResultsNameTheItemsOfPortsAndOfDerivedSignals() throws IOException {
        sandbox.run("""
                const k = 1
                system S {
                    fmu m = "Probe.fmu"  timestep 500 ms  input gear = m.gear  output sum = m.gearEcho
                    signal before = previous(gear)
                }
                test T on S {
                    duration 1 s  sweep k in {2, 3}  drive gear = ECO
                    signal high = sum > k  signal scaled = k * sum
                    expect always sum < 99
                }""");
        assertThat(sandbox.job("T").get("signals").valueStream().map(ShownResultsTest::describe))
                .containsExactly(
                        "input gear [OFF 1, ECO 10, SPORT 20]",
                        "output sum []",
                        "derived before [OFF 1, ECO 10, SPORT 20]",
                        "derived high [false 0, true 1]",
                        "derived scaled []");
        assertThat(sandbox.trace("T").get("before")).containsExactly(10, 10, 10);
    }

    @Test
    void theOutputsOfALogAreSignalsToo() throws IOException {
        sandbox.write("drive.csv", "time,speed [km/h]\n0,10\n1,20\n");
        sandbox.run("""
                system Road { log "drive.csv"  timestep 1 s  output speed }
                test T on Road { signal fast = speed > 15  expect always speed < 99 }""");
        assertThat(sandbox.job("T").get("signals").valueStream().map(ShownResultsTest::describe))
                .containsExactly("output speed []", "derived fast [false 0, true 1]");
        assertThat(sandbox.job("T").at("/signals/0/unit").asString()).isEqualTo("km/h");
    }

    @Test
    void aCounterexampleNamesTheItem() throws IOException {
        assertThat(sandbox.run("""
                system S { fmu m = "Probe.fmu"  timestep 500 ms  input gear = m.gear  output sum = m.gearEcho }
                falsify F on S { duration 1 s  vary gear  expect always sum < 20 }""", "--jobs", "1").out()).containsPattern("when gear is .*SPORT");
    }

    private static String describe(JsonNode signal) {
        return signal.get("role").asString() + " " + signal.get("name").asString() + " "
                + signal.path("items")
                        .valueStream()
                        .map(item -> item.get("name").asString() + " "
                                + item.get("value").asInt())
                        .toList();
    }

    @Test
    void aMarginHasItsUnit() throws IOException {
        String spec = "const limit = 5\n" + SLIDER + """
                test T on S { duration 4 s  sweep k in {1, 2}  drive u = k  expect "low": always y < limit }
                test Equal on S { duration 4 s  sweep k in {1, 2}  drive u = k  expect always u == k  expect always y < 9 }
                test AtLimit on S { duration 4 s  sweep k in {1, 2}  drive u = k  expect always u <= 2 }""";
        assertThat(sandbox.run(spec).out())
                .contains("(robustness -3 m)", "worst margin -3 m at k=2", "worst margin 1 m at k=2")
                .containsOnlyOnce("worst margin 0");
        assertThat(sandbox.path("out/junit.xml")).content().contains("(robustness -3 m)");
        assertThat(sandbox.path("out/report.html"))
                .content()
                .contains("\"robustness\":-3.0,\"unit\":\"m\",\"cases\":2");
        Files.move(sandbox.path("out"), sandbox.path("old"));
        sandbox.run(spec, "--set", "limit=2");
        assertThat(sandbox.tspec("compare", sandbox.path("old"), sandbox.path("out"))
                        .out())
                .contains("passed (1 m) -> failed (-2 m)");
    }

    @Test
    void soHaveThoseOfAFalsificationAndALocalization() throws IOException {
        String out = sandbox.run(SLIDER + """
                falsify F on S { duration 4 s  vary k in [1, 2]  drive u = 1 + 0 * k  expect "low": always y < 9  with budget = 2 }
                test T on S { duration 4 s  drive u = 1  expect always y < 3 }
                localize L on S { from T  suspect m.damping }""", "--jobs", "1").out();
        assertThat(out).contains("closest margin 5 m for \"low\"");
        assertThat(sandbox.job("L").findValue("evidence").get("unit").asString())
                .isEqualTo("m");
    }

    /** The triggers at 7.5 s to 10 s are 6, and each looks 3 s ahead. */
    @Test
    void aPassSaysOnceWhatTheEndOfTheRunLeftOpen() throws IOException {
        String out = sandbox.run(SLIDER + """
                requirement Calm on S: whenever u < 9 then always[0 s, 3 s] y < 1e9
                test One on S { duration 10 s  expect Calm }
                test Swept on S { duration 10 s  sweep k in {1, 2, 3}  drive u = k  expect Calm }""").out();
        String note = "\"Calm\" passed: 6 triggers were cut off by the end of the run, from 7.5 s on";
        assertThat(out.lines().filter(line -> line.contains(note)))
                .hasSize(2)
                .last()
                .asString()
                .contains("3 of 3 cases");
        assertThat(sandbox.path("out/junit.xml"))
                .content()
                .containsPattern("<system-out>\"Calm\" passed .*: 6 triggers");
    }

    @Test
    void aLargeWholeMarginReachesTheEventsOfTheWorkbench() throws IOException {
        Path events = sandbox.path("events.jsonl");
        sandbox.run(SLIDER + "test T on S { duration 1 s  expect always y < 1e9 }", "--events", events.toString());
        assertThat(events).content().contains("\"robustness\":1000000000,\"unit\":\"m\"");
    }

    @Test
    void whatIsUntestedHasNoInfiniteMargin() throws IOException {
        assertThat(sandbox.run(SLIDER + """
                test T on S { duration 2 s  expect "never": whenever changes(u) then y < 1 }""").out())
                .contains("\"never\" untested: ")
                .doesNotContain("robustness");
    }
}
