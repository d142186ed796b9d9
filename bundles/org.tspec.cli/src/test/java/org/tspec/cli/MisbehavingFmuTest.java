package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A crash, a hang, a NaN or state that lingers costs one simulation at most. */
class MisbehavingFmuTest {
    private static final String FAULTY = """
            const mode = 0
            system S {
                fmu plant = "Faulty.fmu"
                set plant.mode = mode
                with timeout = 3 s
                input u = plant.u in [-1.2, 1.2]
                output y = plant.y tracks u
            }
            """;
    private static final String STATEFUL = """
            const noise = 0
            system S {
                fmu first = "Stateful.fmu"
                set first.noise = noise
                input u = first.u in [-1, 1]
                output y = first.y tracks u
            }
            """;
    private static final String SMALL_SEARCH =
            "search Small on S { duration 1 s  with population = 6, offspring = 8, generations = 1 }";

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Faulty", "Stateful", "Probe");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | 3 | error  | crashed (SIGSEGV)
            2 | 3 | error  | timed out after 3 s
            3 | 1 | failed | the output y is NaN at 0.51 s
            4 | 3 | error  | log: input 2.5 is above the limit 1 at t = 0.5
            5 | 3 | error  | at 0.5 s, plant ended the run
            6 | 3 | error  | exited with status 0
            8 | 3 | error  | crashed (SIGABRT)
            """)
    void theNextTestStillRuns(int mode, int status, String verdict, String message) throws IOException {
        Sandbox.Ended ended = sandbox.run(FAULTY + """
                test Provoked on S { duration 1 s  drive u = 2.5 * step(0.5 s)  expect always[0 s, 0.1 s] y < 10 }
                test Calm on S { duration 1 s  drive u = 0.5  expect always y < 10 }
                """, "--set", "mode=" + mode);
        assertThat(ended.status()).isEqualTo(status);
        assertThat(sandbox.job("Provoked").get("verdict").asString()).isEqualTo(verdict);
        assertThat(sandbox.job("Provoked").at("/cases/0/expectations/0/verdict").asString())
                .isEqualTo(verdict);
        assertThat(sandbox.job("Provoked").get("message").asString()).contains(message);
        assertThat(sandbox.trace("Provoked").get("u"))
                .as("the input is saved")
                .hasSize(101)
                .endsWith(2.5);
        assertThat(sandbox.job("Calm").get("verdict").asString()).isEqualTo("passed");
    }

    @Test
    void whatAnFmuPrintsStaysOffTheChannelAndTheTerminal() throws IOException {
        Sandbox.Ended ended = sandbox.run(
                FAULTY + "test T on S { duration 5 s  drive u = 2  expect eventually y > 1.99 }", "--set", "mode=7");
        assertThat(ended.status()).isZero();
        assertThat(ended.out() + ended.err()).doesNotContain("Faulty writes");
    }

    @Test
    void aSearchCountsAndSavesItsCrashesWhateverTheNumberOfWorkers() throws IOException {
        String spec = FAULTY
                + "search Small on S using Grow { duration 1 s  with amplitude = 0.9, population = 8, offspring = 8, generations = 1 }"
                + "grammar Grow { rule grow(a, k in [0.5, 1]) { input k * headroom(a) * a  expect k * headroom(a) * a } }";

        assertThat(sandbox.run(spec, "--set", "mode=1", "--jobs", "1").status()).isEqualTo(3);
        String alone = sandbox.job("Small").toString();
        assertThat(sandbox.job("Small").get("crashes").asInt()).isPositive();
        assertThat(Arrays.stream(
                        sandbox.trace(sandbox.job("Small").at("/crashed/0")).get("u")))
                .anyMatch(u -> u > 1);
        sandbox.run(spec, "--set", "mode=1", "--jobs", "2");
        assertThat(sandbox.job("Small")).hasToString(alone);
    }

    @Test
    void aSearchThatCannotStartIsAnError() throws IOException {
        assertThat(sandbox.run(FAULTY + SMALL_SEARCH, "--set", "mode=9").status())
                .isEqualTo(3);
        assertThat(sandbox.job("Small").get("message").asString())
                .contains("operating point", "initialisation is refused in mode 9");
    }

    @Test
    void aCrashFromWearIsNotBlamedOnTheInput() throws IOException {
        assertThat(sandbox.run(FAULTY + SMALL_SEARCH, "--set", "mode=10").status())
                .isZero();
        assertThat(sandbox.job("Small").get("simulations").asInt()).isGreaterThan(8);
        assertThat(sandbox.job("Small").get("crashes").asInt()).isZero();
    }

    @Test
    void aParameterThatIsIgnoredIsAnError() throws IOException {
        Sandbox.Ended ended = sandbox.run(
                "system S { fmu probe = \"Probe.fmu\"  set probe.ignored = 2 }  test T on S { duration 1 s }");
        assertThat(ended.status()).isEqualTo(3);
        assertThat(ended.out()).contains("probe ignored the value 2 for 'ignored' and has 1");
    }

    @Test
    void stateInGlobalsReachesNeitherAnotherInstanceNorTheNextRun() throws IOException {
        sandbox.run("""
                system S {
                    fmu first = "Stateful.fmu"  fmu second = "Stateful.fmu"
                    input u = first.u  input v = second.u
                    output y = first.y  output z = second.y
                }
                test Tuned on S { duration 1 s  set first.gain = 3  drive u = 1  drive v = 2 }
                test Plain on S { duration 1 s  drive u = 1 }
                """);
        assertThat(sandbox.trace("Tuned").get("y")[100]).isCloseTo(3, within(1e-12));
        assertThat(sandbox.trace("Tuned").get("z")[100]).isCloseTo(2, within(1e-12));
        assertThat(sandbox.trace("Plain").get("y")[100]).isCloseTo(1, within(1e-12));
    }

    @Test
    void aReloadIsEnoughForGlobals() throws IOException {
        sandbox.run(STATEFUL + SMALL_SEARCH);
        assertThat(sandbox.job("Small").get("message").asString()).matches("no finding: [^\\n]*");
        assertThat(sandbox.job("Small").get("evaluated"))
                .isNotEmpty()
                .allMatch(test -> test.get("falsification").asDouble() < 1e-12);
    }

    @Test
    void stateThatSurvivesAReloadGetsANewProcess() throws IOException {
        sandbox.run(STATEFUL + SMALL_SEARCH, "--set", "noise=1");
        assertThat(sandbox.job("Small").get("message").asString()).contains("each ran in a new process");
        // The same noise in every run cancels with the response at the operating point.
        assertThat(sandbox.job("Small").get("evaluated"))
                .isNotEmpty()
                .allMatch(test -> test.get("falsification").asDouble() < 1e-12);
    }

    @Test
    void aSystemThatNeverRepeatsIsSaidNotTo() throws IOException {
        assertThat(sandbox.run(STATEFUL + SMALL_SEARCH, "--set", "noise=2").out())
                .contains("the system does not repeat");
    }

    @Test
    void aWorkerThatHasLeakedIsReplaced() throws IOException {
        sandbox.run(
                STATEFUL.replace("set first.noise = noise", "set first.leak = 150  output process = first.process")
                        + "search Small on S { duration 1 s  with population = 12, generations = 0, similarity = 0 }",
                "--jobs",
                "1");
        var processes = new HashSet<Double>();
        for (var test : sandbox.job("Small").get("archive")) {
            processes.add(sandbox.trace(test).get("process")[0]);
        }
        assertThat(processes).hasSizeGreaterThan(1);
    }
}
