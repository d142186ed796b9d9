package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What results.json holds for the report's diagrams and maps. */
class WiringAndFiguresTest {
    @Test
    void theResultsHaveTheWiringTheParametersAndTheFigures(@TempDir Path folder) throws IOException {
        var sandbox = new Sandbox(folder, "Lag", "Controller", "Plant", "Sensor");
        sandbox.write("variants.csv", "name,tau\nslow,0.5\n");
        sandbox.run("""
                system Loop {
                    fmu controller = "Controller.fmu" every 200 ms
                    fmu plant = "Plant.fmu"
                    fmu sensor = "Sensor.fmu"
                    connect controller.command -> plant.force gain 2
                    connect plant.position -> sensor.position
                    connect sensor.measured -> controller.measured
                    timestep 100 ms
                    input target = controller.target
                    output y = plant.position
                }
                system Sideways extends Loop { with jacobi = true }
                system One { fmu lag = "Lag.fmu"  timestep 100 ms  input u = lag.u  output y = lag.y }
                test A on Loop { duration 1 s }
                test B on Sideways { duration 1 s }
                test C on Loop { duration 1 s }
                test D on One { duration 1 s  drive u = 1  sweep from "variants.csv"  expect final(y) < 9 and final(y) > 0 }
                """, "--jobs=1");
        JsonNode systems =
                JsonMapper.shared().readTree(sandbox.path("out/results.json")).get("systems");
        assertThat(systems.valueStream().map(system -> system.get("name").asString() + system.get("jobs")))
                .containsExactly("Loop[0,2]", "Sideways[1]", "One[3]");
        JsonNode loop = systems.get(0);
        assertThat(loop.get("fmus").findValuesAsString("name")).containsExactly("sensor", "controller", "plant");
        assertThat(loop.at("/fmus/1/every").asDouble()).isEqualTo(0.2);
        assertThat(delayedTargets(loop)).containsExactly("sensor");
        assertThat(delayedTargets(systems.get(1))).hasSize(3);
        assertThat(loop.get("connections").findValues("gain"))
                .map(JsonNode::asDouble)
                .containsExactly(2.0);
        assertThat(loop.get("outputs")).hasToString("[{\"name\":\"y\",\"fmu\":\"plant\",\"variable\":\"position\"}]");

        assertThat(sandbox.job("D").at("/cases/0/parameters/lag.tau").asString())
                .isEqualTo("0.5 s");
        JsonNode figures = sandbox.expectation("D", 0).get("figures");
        assertThat(figures.findValuesAsString("name")).containsExactly("final(y)");
        assertThat(figures.at("/0/value").asDouble()).isCloseTo(1 - Math.exp(-2), within(1e-12));
    }

    private static List<String> delayedTargets(JsonNode system) {
        return system.get("connections")
                .valueStream()
                .filter(connection -> connection.get("delayed").asBoolean())
                .map(connection -> connection.at("/target/fmu").asString())
                .toList();
    }
}
