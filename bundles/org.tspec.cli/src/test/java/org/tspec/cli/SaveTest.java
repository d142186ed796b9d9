package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Findings saved as plain tests. */
class SaveTest {
    static final String SYSTEM = """
            const rateLimit = 20
            const tau = 1
            system S {
                fmu lag = "Lag.fmu"
                timestep 50 ms
                set lag.y0 = 95
                set lag.tau = tau
                input u = lag.u in [0, 200]
                output y = lag.y tracks u
            }
            """;
    private static final String LAG = SYSTEM + """
            search Subtle on S using Mine {
                duration 10 s
                set lag.rateLimit = rateLimit
                with warmup = 0.5 s, amplitude = 10, errorThreshold = 1000, population = 10, offspring = 16, generations = 4
            }
            """;

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Lag");
    }

    private Sandbox.Ended save(Object... flags) {
        return sandbox.tspec(Stream.concat(
                        Stream.of("save", sandbox.path("out"), "--job", "Subtle", "--spec", sandbox.path("spec.tspec")),
                        Stream.of(flags))
                .toArray());
    }

    private int status(Path test, String... flags) {
        return sandbox.tspec(Stream.concat(
                                Stream.of("run", test, "--out", sandbox.path("out"), "--jobs", "1"), Stream.of(flags))
                        .toArray())
                .status();
    }

    @Test
    void aSavedTestFailsByTheFindingsMarginAndPassesOnceTheModelIsFixedAndRetuned() throws IOException {
        String linear = LAG.replace("rateLimit = 20", "rateLimit = 0") + "grammar Mine extends Linearity {}";
        Path other = sandbox.write("other.tspec", "const unrelated = 1");
        sandbox.run(linear, other.toString(), "--set", "rateLimit=20", "--set", "unrelated=2", "--jobs", "1");
        assertThat(save().out().lines())
                .containsExactly(
                        "The test fails now, as it should.",
                        "Warning: run the test as the job was run, with --set rateLimit=20",
                        "Wrote Subtle-finding-1.tspec");
        assertThat(sandbox.path("Subtle-finding-1.tspec"))
                .content()
                .contains("with: --set rateLimit=20\n")
                .doesNotContainPattern("\\d{13}");

        // The same search, in a spec without the constant that was set.
        sandbox.write(
                "spec.tspec",
                linear.replace("const rateLimit = 0", "const limit = 20").replace("= rateLimit", "= limit"));
        JsonNode finding = sandbox.job("Subtle").at("/findings/0");
        Path test = sandbox.path("kept/limit.tspec");
        assertThat(save("--out", test).out())
                .isEqualToNormalizingNewlines("The test fails now, as it should.\nWrote kept/limit.tspec\n");

        String written = Files.readString(test);
        assertThat(save("--out", test).err()).contains("will not be overwritten");
        assertThat(test).hasContent(written);
        assertThat(save("--finding", "9").err()).contains("has no finding 9");

        assertThat(status(test)).isEqualTo(1);
        assertThat(sandbox.job("SubtleFinding1")
                        .at("/cases/0/expectations/0/robustness")
                        .asDouble())
                .isCloseTo(
                        finding.get("tolerance").asDouble()
                                - finding.get("deviation").asDouble(),
                        within(1e-9));
        // Without its limit the lag is linear, so nothing of the tolerance is used, whatever its time constant.
        assertThat(status(test, "--set", "limit=0", "--set", "tau=0.1")).isZero();
        assertThat(sandbox.job("SubtleFinding1")
                        .at("/cases/0/expectations/0/robustness")
                        .asDouble())
                .isCloseTo(finding.get("tolerance").asDouble(), within(1e-9));
    }

    @Test
    void outputUnderSaysWhatItTakes() throws IOException {
        sandbox.write("other.csv", "time,v\n0,1\n");
        assertThat(sandbox.check(LAG + """
                        grammar Mine extends Linearity {}
                        test T on S {
                            duration 1 s
                            expect always outputUnder(u, "other.csv") > 0
                            expect always outputUnder(y, "other.csv") > 1
                        }
                        """).err())
                .contains("takes an output and the path of a table", "has no column for an input");
    }
}
