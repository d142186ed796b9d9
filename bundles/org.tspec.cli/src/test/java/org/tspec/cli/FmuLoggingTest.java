package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An FMU that says why it fails only while its logging is on, and then says much else. */
class FmuLoggingTest {
    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Verbose3");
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
