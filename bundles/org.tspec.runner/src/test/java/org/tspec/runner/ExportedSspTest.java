package org.tspec.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
        var workspace = new Workspace(folder, "Lag", "Controller", "Plant", "Sensor");
        workspace.export(SPEC, Map.of());
        var spec = new StringBuilder();
        for (String test : List.of("Prompt", "Same", "Bounded")) {
            for (boolean jacobi : List.of(true, false)) {
                spec.append("""
                        system S%1$s_%2$s {
                            ssp "a/tests/%1$s/%1$s.ssp"  timestep 10 ms  with jacobi = %2$s
                            output verdict = tester.verdict
                        }
                        test %1$s_%2$s on S%1$s_%2$s { duration 2.01 s }
                        """.formatted(test, jacobi));
            }
        }
        workspace.runOf(workspace.write("masters.tspec", spec.toString())).run();

        assertThat(workspace.path("out/Prompt_true/Prompt_true.csv")).content().endsWith(",1\n");
        assertThat(workspace.path("out/Prompt_false/Prompt_false.csv"))
                .content()
                .endsWith(",-1\n");
        assertThat(workspace.path("out/Same_true/Same_true.csv")).content().endsWith(",-1\n");
        assertThat(workspace.path("out/Same_false/Same_false.csv")).content().endsWith(",-1\n");
        assertThat(workspace.path("out/Bounded_true/Bounded_true.csv"))
                .content()
                .endsWith(",1\n");
        assertThat(workspace.path("out/Bounded_false/Bounded_false.csv"))
                .content()
                .endsWith(",1\n");
    }
}
