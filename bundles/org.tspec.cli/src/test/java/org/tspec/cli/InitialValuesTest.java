package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Start values for variables that are neither parameters nor inputs. */
class InitialValuesTest {
    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Deferred", "Probe");
    }

    @Test
    void aStateThatIgnoresItsStartValueIsAnErrorButOneThatAnEventChangesIsNot() throws IOException {
        Archives.edit(sandbox, "Probe", "(name=\"ignored\"[^>]*)\"parameter\"", "$1\"local\"");
        Archives.edit(sandbox, "Deferred", "(name=\"count\"[^>]*)\"parameter\"", "$1\"local\"");
        sandbox.run("""
                system P { fmu p = "Probe.fmu"  output y = p.echo }
                system D { fmu d = "Deferred.fmu"  output n = d.count }
                test Ignored on P { duration 1 s  set p.ignored = 2 }
                test Counted on D { duration 1 s  set d.count = 5 }""", "--jobs", "1");
        assertThat(sandbox.job("Ignored").toString())
                .contains("error", "p ignored the value 2 for 'ignored' and has 1");
        assertThat(sandbox.trace("Counted").get("n")).containsExactly(6, 7, 8);
    }

    @Test
    void aGuessTakesAStartValue() throws IOException {
        Archives.edit(sandbox, "Deferred", "(name=\"bias\"[^>]*)\"parameter\"(.*)\"exact\"", "$1\"local\"$2\"approx\"");
        Sandbox.Ended ended = sandbox.tspec(
                "simulate",
                sandbox.path("Deferred.fmu"),
                "--start-value",
                "bias=-2",
                "--output-file",
                sandbox.path("y.csv"));
        assertThat(ended.status()).as(ended.err()).isZero();
        assertThat(Sandbox.columns(sandbox.path("y.csv")).get("y")).containsOnly(-2);
    }
}
