package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** TSpec as a foreign master of the SSPs that it exports. */
class ExportedSspTest {
    private static final String LOOP = """
            system Loop {
                fmu controller = "Controller.fmu"
                fmu plant = "Plant.fmu"
                fmu sensor = "Sensor.fmu"
                connect controller.command -> plant.force
                connect plant.* -> sensor.*
                connect sensor.measured -> controller.measured
                timestep 10 ms
                input u = controller.target
                output y = plant.position
            }
            """;

    private static final String SPEC = """
            system Single { fmu lag = "Lag.fmu"  timestep 10 ms  input u = lag.u  output y = lag.y }
            %s
            %s
            test Prompt on Single { duration 2 s  drive u = step(1 s)  expect always[0 s, 1 s] y == 0 }
            test Same on Loop { duration 2 s  drive u = step(1 s)  expect y matches Twin }
            test Bounded on Loop { duration 2 s  drive u = step(1 s)  expect always y < 3 }
            campaign All { include Prompt, Same, Bounded }
            """.formatted(LOOP, LOOP.replace("Loop", "Twin"));

    @Test
    void aTestThatPassedPassesUnderEitherCouplingOrIsNotJudged(@TempDir Path folder) throws IOException {
        var sandbox = new Sandbox(folder, "Lag", "Controller", "Plant", "Sensor");
        Sandbox.Ended ended = sandbox.tspec("export", sandbox.write("all.tspec", SPEC), "--out", sandbox.path("all"));
        assertThat(ended.status()).as(ended.err()).isZero();
        var spec = new StringBuilder();
        for (String test : List.of("Prompt", "Same", "Bounded")) {
            for (boolean jacobi : List.of(true, false)) {
                spec.append("""
                        system S%1$s_%2$s {
                            ssp "all/tests/%1$s/%1$s.ssp"  timestep 10 ms  with jacobi = %2$s
                            output verdict = tester.verdict
                        }
                        test %1$s_%2$s on S%1$s_%2$s { duration 2.01 s }
                        """.formatted(test, jacobi));
            }
        }
        sandbox.run(spec.toString());

        assertThat(sandbox.trace("Prompt_true").get("verdict")).endsWith(1);
        assertThat(sandbox.trace("Prompt_false").get("verdict")).endsWith(-1);
        assertThat(sandbox.trace("Same_true").get("verdict")).endsWith(-1);
        assertThat(sandbox.trace("Same_false").get("verdict")).endsWith(-1);
        assertThat(sandbox.trace("Bounded_true").get("verdict")).endsWith(1);
        assertThat(sandbox.trace("Bounded_false").get("verdict")).endsWith(1);
    }
}
