package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The engine against the check values of an independent prototype, integrated by Euler's method at 0.2 ms. */
class EngineTest {
    private static Sandbox sandbox;

    @BeforeAll
    static void runAllSteps(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Engine");
        sandbox.run("""
                const rpm = 0
                system Engine {
                    fmu engine = "Engine.fmu"
                    input demand = engine.demand
                    output speed = engine.speed  output throttle = engine.throttle  output pressure = engine.pressure
                }
                test Step on Engine { duration 30 s  drive demand = rpm  sweep rpm in {1200, 2000, 3600, 5000, 6000} }
                """, "--jobs", "1");
    }

    @ParameterizedTest
    @CsvSource({
        "1200, 6.19, 0.632, 1032",
        "2000, 8.97, 0.543, 2000",
        "3600, 13.64, 0.477, 3651",
        "5000, 17.83, 0.476, 5382",
        "6000, 21.17, 0.494, 6722"
    })
    void meetsItsCheckValues(int rpm, double throttle, double pressure, double extreme) throws IOException {
        Map<String, double[]> trace = sandbox.trace(SweptCases.named(sandbox.job("Step"), "rpm=" + rpm));
        var speeds = Arrays.stream(trace.get("speed")).summaryStatistics();
        assertThat(rpm < 2000 ? speeds.getMin() : speeds.getMax()).isCloseTo(extreme, within(2.0));
        assertThat(trace.get("speed")[3000]).isCloseTo(rpm, within(0.05));
        assertThat(trace.get("throttle")[3000]).isCloseTo(throttle, within(0.01));
        assertThat(trace.get("pressure")[3000]).isCloseTo(pressure, within(0.001));
    }
}
