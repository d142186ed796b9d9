package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Derived settings, snapshots and users' patterns, on real FMUs. */
class SearchOptionsTest {
    private static final String SMALL = "with population = 5, offspring = 6, generations = 1, findings = 0";
    private static final String COUPLED = SearchTest.COUPLED_SYSTEM + """
            grammar Same { rule same(a) { input a  expect a } }
            """;

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Coupled", "Stateful", "Autopilot", "Airframe");
    }

    /** With one worker, which is the quickest for so small a search. */
    private Sandbox.Ended run(String spec) throws IOException {
        return sandbox.run(spec, "--jobs", "1");
    }

    @Test
    void pinningWhatWasDerivedChangesNoTest() throws IOException {
        String search = "search Probed on S { duration 4 s  " + SMALL + "  %s }";
        String printed = run(COUPLED + search.formatted("")).out();
        JsonNode derived = sandbox.job("Probed");
        assertThat(printed).contains(derived.get("derived").asString());
        run(COUPLED + search.formatted(derived.get("derived").asString()));
        assertThat(sandbox.job("Probed").has("derived")).isFalse();
        assertThat(sandbox.job("Probed").get("evaluated")).isNotEmpty().isEqualTo(derived.get("evaluated"));
    }

    /** Two FMI versions in a loop, one of them stepping across the end of the warm-up; and an FMU that leaves state out. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | fmu a = "Autopilot.fmu" every 2 ms  fmu b = "Airframe.fmu"  connect a.* -> b.*  connect b.* -> a.*  timestep 1 ms  input u = a.zRef in [0.5, 1.2]  output y = b.z tracks u
            false | fmu a = "Stateful.fmu"  timestep 1 ms  input u = a.u in [0, 2]  output y = a.y tracks u
            """)
    void aSnapshotIsUsedOnlyWhereItChangesNothing(boolean used, String system) throws IOException {
        String search = "search %s on S { duration 200 ms  with warmup = 101 ms, snapshots = %s  " + SMALL + " }\n";
        run("system S { " + system + " }\n" + search.formatted("With", true) + search.formatted("Without", false));
        assertThat(sandbox.job("With").get("snapshots").asBoolean()).isEqualTo(used);
        assertThat(sandbox.job("Without").get("snapshots").asBoolean()).isFalse();
        assertThat(sandbox.job("With").get("evaluated"))
                .isNotEmpty()
                .isEqualTo(sandbox.job("Without").get("evaluated"));
    }

    @Test
    void aPatternIsAShapeThatIsScaledToTheAmplitude() throws IOException {
        sandbox.write("log.csv", "\uFEFFtime;xRef;x;wind\r\n0;1,5;9;0\r\n1;0,5;9;-3\r\n");
        String search = "search %s on S using Same { duration 2 s  pattern %s  with amplitude = 0.4, warmup = 0 s  "
                + SMALL + " }\n";
        run(COUPLED
                + search.formatted("Logged", "log from \"log.csv\"")
                + search.formatted("Computed", "bow = 7 + time * time"));

        Map<String, double[]> logged = sandbox.trace(sandbox.job("Logged").at("/archive/0"));
        assertThat(logged.get("yRef")).containsOnly(0);
        assertThat(logged.get("wind")).containsExactly(logged.get("xRef"), within(1e-12));
        assertThat(Arrays.stream(logged.get("xRef")).map(Math::abs).toArray())
                .containsExactly(
                        Arrays.stream(logged.get("time"))
                                .map(time -> 0.4 * Math.min(time, 1))
                                .toArray(),
                        within(1e-12));
        Map<String, double[]> computed = sandbox.trace(sandbox.job("Computed").at("/archive/0"));
        assertThat(Arrays.stream(computed.get("yRef")).map(Math::abs).toArray())
                .containsExactly(
                        Arrays.stream(computed.get("time"))
                                .map(time -> 0.1 * time * time)
                                .toArray(),
                        within(1e-12));
        assertThat(sandbox.job("Computed").at("/archive/0/program").asString()).contains("0.4 * bow");
    }

    @Test
    void aPatternThatCannotBeUsedIsRefused() throws IOException {
        sandbox.write("wide.csv", "time,a,b\n0,0,0\n1,1,1\n");
        assertThat(sandbox.check(COUPLED + """
                        search Wrong on S {
                            duration 2 s
                            pattern flat = step(5 s)
                            pattern wild = 1 / time
                            pattern stray = {z: time}
                            pattern wide from "wide.csv"
                            pattern wide from "none.csv"
                        }
                        """).err())
                .contains(
                        "'flat' never leaves",
                        "'wild' is not a finite",
                        "no channel 'z'",
                        "no column for an input",
                        "none.csv",
                        "the pattern 'wide'");
    }
}
