package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The FMUs of the examples are fit for other importers. */
class ExampleFmusTest {
    @Test
    void fmpyFindsNoProblem() throws IOException, InterruptedException {
        Path python = Path.of(System.getenv().getOrDefault("TSPEC_TOOLS", ""), "fmpy/bin/python");
        assumeTrue(
                Files.isExecutable(python) || System.getenv("TSPEC_REQUIRE_TOOLS") != null, "FMPy is not at " + python);
        String script =
                "import sys, fmpy.validation as v; print([(f, p) for f in sys.argv[1:] for p in v.validate_fmu(f + '.fmu')])";
        Process process = new ProcessBuilder(
                        python.toAbsolutePath().toString(),
                        "-c",
                        script,
                        "Aircraft",
                        "Airframe",
                        "Autopilot",
                        "ChasingCars",
                        "Transmission",
                        "FuelControl",
                        "EgoCar",
                        "TesterCar")
                .directory(Sandbox.ROOT.resolve("fmus/target/fmus").toFile())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip())
                .isEqualTo("[]");
        assertThat(process.waitFor()).isZero();
    }
}
