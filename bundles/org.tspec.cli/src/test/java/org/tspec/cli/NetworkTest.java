package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The localization of a network's fault, on the example. */
class NetworkTest {
    private static final Path EXAMPLE = Path.of(System.getProperty("tspec.root"), "examples/network");

    private Sandbox sandbox;

    @BeforeEach
    void copyExample(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        Files.copy(EXAMPLE.resolve("pump.keras"), sandbox.path("pump.keras"));
        Files.copy(EXAMPLE.resolve("pump.csv"), sandbox.path("pump.csv"));
    }

    @Test
    void theExamplesFaultIsFoundWithItsRepair() throws IOException {
        Sandbox.Ended ended = sandbox.run(Files.readString(EXAMPLE.resolve("pump.tspec")));
        assertThat(ended.status()).isZero();
        assertThat(ended.out())
                .contains(
                        "1. layer 1, symptoms", "changing the activation from sigmoid to tanh fixes 77 failing tests");
        JsonNode job = sandbox.job("PumpMonitor");
        JsonNode first = job.path("ranking").path(0);
        assertThat(first.path("index").asInt()).isEqualTo(1);
        assertThat(first.path("rank").asInt()).isEqualTo(1);
        assertThat(first.path("scores").propertyNames())
                .contains("sbi1", "ochiai1", "sbi2", "ochiai2", "muse", "blame");
        assertThat(job.path("neurons").size()).isEqualTo(8 + 8 + 4);
    }

    @Test
    void theOptionsReachTheJob() throws IOException {
        sandbox.write("four.csv", "a,b,c,d\n1,2,3,4\n");
        sandbox.run("""
                localize Half { network "pump.keras"  data "pump.csv"  with formula = muse, share = 0.5 }
                localize Lenient {
                    network "pump.keras"
                    data "four.csv", "four.csv"
                    with task = regression, delta = 100
                }
                """);
        assertThat(sandbox.job("Half").path("formula").asString()).isEqualTo("muse");
        assertThat(sandbox.job("Half").path("mutants").asInt()).isEqualTo(196 / 2);
        assertThat(sandbox.job("Lenient").path("message").asString()).contains("no test fails");
    }

    @Test
    void badFilesAreErrorsOfTheInputAtTheirStatements() throws IOException {
        sandbox.write("bad.csv", "a,b,c,d,state\n1,2,3,4,9\n");
        String spec = """
                localize A { network "pump.csv"  data "pump.csv" }
                localize B { network "pump.keras"  data "bad.csv" }
                """;
        for (Sandbox.Ended ended : new Sandbox.Ended[] {sandbox.check(spec), sandbox.run(spec)}) {
            assertThat(ended.status()).isEqualTo(2);
            assertThat(ended.err())
                    .containsPattern(":1:14: error: .*neither a .keras nor a .h5 file")
                    .containsPattern(":2:36: error: .*row 2, column 5 \\(state\\): the class is 9");
        }
        assertThat(sandbox.check("localize A { network \"pumb.keras\"  data \"pump.csv\" }")
                        .err())
                .contains(":1:22: error:", "does not exist", "pump.keras");
    }
}
