package org.tspec.fmutools;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.core.trace.Times;

class StarterSpecTest {
    @Test
    void aLagIsFoundToTrackItsInputAndNoSignalHidesABuiltinName(@TempDir Path folder) throws Exception {
        Path fmu = Files.copy(
                Path.of(System.getProperty("tspec.root"), "fmus/target/fmus/Lag.fmu"), folder.resolve("if.fmu"));

        StarterResult result;
        try (var session = new FmuSession(folder, _ -> {})) {
            result = session.writeStarter(List.of(fmu), Times.nanos(60), List.of("y"));
        }

        assertThat(result).isEqualTo(new StarterResult.Written(folder.resolve("if.tspec")));
        // A lag of gain 1 follows a step of 0.2 without overshoot, and the bounds lie a tenth of that outside.
        assertThat(folder.resolve("if.tspec"))
                .content()
                .containsSubsequence(
                        "system if_2 {\n    fmu model = \"if.fmu\"\n",
                        "input u = model.u in [-1, 1] guessed",
                        "output y_2 = model.y tracks u",
                        "}\n\ntest Smoke on if_2 {\n    duration 10 s\n",
                        "drive u = 0.2 * step(2 s)\n",
                        "expect \"y_2 as in the trial\": always y_2 >= -0.02 and y_2 <= 0.22\n}\n",
                        "audit Health on if_2 {\n");
    }
}
