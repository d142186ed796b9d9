package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The FMUs of the examples are fit for other importers. */
class ExampleFmusTest {
    @ParameterizedTest
    @ValueSource(strings = {"Aircraft", "Airframe", "Autopilot", "ChasingCars", "EgoCar", "TesterCar"})
    void fmpyFindsNoProblem(String name) throws IOException, InterruptedException {
        Path python = Path.of(System.getenv().getOrDefault("TSPEC_TOOLS", ""), "fmpy/bin/python");
        assumeTrue(
                Files.isExecutable(python) || System.getenv("TSPEC_REQUIRE_TOOLS") != null, "FMPy is not at " + python);
        String script = "import sys, fmpy.validation; print(fmpy.validation.validate_fmu(sys.argv[1]))";
        Process process = new ProcessBuilder(
                        python.toString(),
                        "-c",
                        script,
                        Sandbox.ROOT
                                .resolve("fmus/target/fmus/" + name + ".fmu")
                                .toString())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip())
                .isEqualTo("[]");
        assertThat(process.waitFor()).isZero();
    }
}
