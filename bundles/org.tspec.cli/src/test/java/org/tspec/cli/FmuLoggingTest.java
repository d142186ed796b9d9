package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An FMU that says why it fails only while its logging is on, and then says much else. */
class FmuLoggingTest {
    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Verbose", "Verbose3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Verbose", "Verbose3"})
    void aFailureHasItsReasonAndOtherSimulationsLogNothing(String fmu) throws IOException {
        sandbox.run("""
                const size = 1
                system S { fmu m = "%s.fmu"  input u = m.u  output logging = m.logging }
                test Late on S { duration 1 s  drive u = 3 * step(0.5 s) }
                test Early on S { duration 1 s  drive u = 4 }
                test Remark on S { duration 1 s  drive u = 5 * step(0.5 s)  set m.asRemark = true }
                test Mixed on S { duration 1 s  sweep size in {2, 0.5}  drive u = size * step(0.5 s) }
                """.formatted(fmu), "--jobs", "1");
        assertThat(sandbox.job("Late").toString())
                .contains("log: the valve cannot open to 3")
                .doesNotContain("remark");
        assertThat(sandbox.job("Early").toString()).contains("at initialisation", "log: the valve cannot open to 4");
        assertThat(sandbox.job("Remark").toString()).contains("log: the valve cannot open to 5");
        assertThat(sandbox.trace(sandbox.job("Mixed").get("cases").get(1)).get("logging"))
                .containsOnly(0);
    }

    @Test
    void theLogOfCallsHasEachCallOnce() {
        Sandbox.Ended ended =
                sandbox.tspec("simulate", sandbox.path("Verbose3.fmu"), "--start-value", "u=2", "--log-fmi-calls");
        assertThat(ended.out() + ended.err())
                .contains("the valve cannot open to 2")
                .containsOnlyOnce("fmi3EnterInitializationMode");
    }
}
