package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The verdicts and messages of jobs whose FMU crashes, hangs, gives NaN or does not repeat. */
class MisbehavingFmuTest {
    private static final String FAULTY = """
            const mode = 0
            system S {
                fmu plant = "Faulty.fmu"
                set plant.mode = mode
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
            "search Small on S { duration 1 s  with amplitude = 0.1, warmup = 0 s, errorThreshold = 1, penaltyRate = 1, population = 4, offspring = 2, generations = 1, findings = 0 }";

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Faulty", "Stateful");
    }

    private void assertProvoked(String job, String verdict, String message) throws IOException {
        assertThat(sandbox.job(job).get("verdict").asString()).isEqualTo(verdict);
        assertThat(sandbox.expectation(job, 0).get("verdict").asString()).isEqualTo(verdict);
        assertThat(sandbox.job(job).get("message").asString()).contains(message);
        assertThat(sandbox.trace(job).get("u"))
                .as("the input is saved")
                .hasSize(101)
                .endsWith(2.5);
    }

    private static String provoked(String job, String system, int mode) {
        return "test %s on %s { duration 1 s  set plant.mode = %d  drive u = 2.5 * step(0.5 s)  expect always[0 s, 0.1 s] y < 10 }\n"
                .formatted(job, system, mode);
    }

    @Test
    void aSimulationThatIsAbortedIsAnErrorAndTheNextTestStillRuns() throws IOException {
        Sandbox.Ended ended = sandbox.run(FAULTY
                + "system Brief { fmu plant = \"Faulty.fmu\"  with timeout = 200 ms  input u = plant.u  output y = plant.y }\n"
                + provoked("Crashes", "S", 1) + provoked("Hangs", "Brief", 2) + provoked("Fails", "S", 4)
                + provoked("Ends", "S", 5)
                + "test Calm on S { duration 1 s  drive u = 0.5  expect always y < 10 }");

        assertThat(ended.status()).isEqualTo(3);
        assertProvoked("Crashes", "error", "crashed (SIGSEGV)");
        assertProvoked("Hangs", "error", "timed out after 0.2 s");
        assertProvoked("Fails", "error", "log: input 2.5 is above the limit 1 at t = 0.5");
        assertProvoked("Ends", "error", "at 0.5 s, plant ended the run");
        assertThat(sandbox.job("Calm").get("verdict").asString()).isEqualTo("passed");
    }

    @Test
    void anOutputThatIsNanFailsTheTest() throws IOException {
        assertThat(sandbox.run(FAULTY + provoked("T", "S", 3)).status()).isEqualTo(1);
        assertProvoked("T", "failed", "the output y is NaN at 0.51 s");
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
                + "search Small on S using Grow { duration 1 s  with amplitude = 0.9, warmup = 0 s, errorThreshold = 1, penaltyRate = 1, population = 3, offspring = 2, generations = 1, findings = 0 }"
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
        assertThat(sandbox.run(FAULTY + SMALL_SEARCH, "--set", "mode=9", "--jobs", "1")
                        .status())
                .isEqualTo(3);
        assertThat(sandbox.job("Small").get("message").asString())
                .contains("operating point", "initialisation is refused in mode 9");
    }

    @Test
    void aSystemThatNeverRepeatsIsSaidNotTo() throws IOException {
        assertThat(sandbox.run(STATEFUL + SMALL_SEARCH, "--set", "noise=2", "--jobs", "1")
                        .out())
                .contains("the system does not repeat");
    }
}
