package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ports of ARCH-COMP's transmission and fuel control. */
class BenchmarkModelsTest {
    @TempDir
    Path folder;

    /**
     * The values are from the Simulink run in cpslab-asu/model-autotrans, which steps by 40 ms and so cannot be met
     * exactly. The margin at full throttle is that of arXiv 2609.20752.
     */
    @Test
    void theTransmissionFollowsSimulink() throws IOException {
        var sandbox = new Sandbox(folder, "Transmission");
        sandbox.run("""
                system Gearbox {
                    fmu car = "Transmission.fmu"
                    timestep 1 ms
                    input throttle = car.throttle
                    output speed = car.speed
                    output rpm = car.rpm
                    output gear = car.gear
                }
                const t0 = 14.9 s
                test Passing on Gearbox {
                    duration 30 s
                    drive throttle = if time < t0 then 60 - 20 * (time / t0)
                        else if time < 15 s then 40 + 60 * ((time - t0) / 100 ms)
                        else 100 - 100 * ((time - 15 s) / 85 s)
                }
                test Full on Gearbox { duration 20 s  drive throttle = 100 }
                """, "--jobs", "1");

        Map<String, double[]> passing = sandbox.trace("Passing");
        double[][] simulink = {
            {1, 18.329071, 2596.655332},
            {5, 48.892757, 2672.459401},
            {10, 66.494211, 2504.179896},
            {15, 75.824653, 2830.735671},
            {20, 98.573449, 4631.017012},
            {30, 123.049341, 4040.159916}
        };
        for (double[] moment : simulink) {
            int row = (int) moment[0] * 1000;
            assertThat(passing.get("speed")[row]).isCloseTo(moment[1], within(0.005));
            assertThat(passing.get("rpm")[row]).isCloseTo(moment[2], withinPercentage(0.1));
        }
        double[] gear = passing.get("gear");
        assertThat(IntStream.range(0, gear.length - 1)
                        .filter(row -> gear[row + 1] != gear[row])
                        .mapToObj(row -> row + " ms: " + (int) gear[row + 1]))
                .containsExactly("1800 ms: 2", "4240 ms: 3", "7800 ms: 4", "15080 ms: 3", "20480 ms: 4");
        assertThat(sandbox.trace("Full").get("speed")[20_000]).isCloseTo(120.21, within(0.005));
    }

    /** The values are those of a separate prototype, which takes Euler steps. */
    @Test
    void theFuelControlAnswersAsItsPrototype() throws IOException {
        var sandbox = new Sandbox(folder, "FuelControl");
        String example = Files.readString(Sandbox.ROOT.resolve("examples/fuel-control/fuel-control.tspec"));
        double[][] prototype = {
            {0, 61, 900, 0.0072}, {0, 61, 1100, 0.0096}, {8, 41, 1000, 0.0011}, {70, 70, 1000, 0.0045}
        };
        var spec = new StringBuilder(example.substring(0, example.indexOf("falsify ")));
        for (int index = 0; index < prototype.length; index++) {
            double[] one = prototype[index];
            spec.append("test T%d on Engine { duration 50 s  drive rpm = %s\n".formatted(index, one[2]))
                    .append("drive pedal = if sin(3.14159265 * ((time + 5 ms) / 5 s)) > 0 then %s else %s }\n"
                            .formatted(one[0], one[1]));
        }
        sandbox.run(spec.toString(), "--jobs", "1");

        for (int index = 0; index < prototype.length; index++) {
            double[] mu = sandbox.trace("T" + index).get("mu");
            double largest =
                    Arrays.stream(mu, 1100, mu.length).map(Math::abs).max().orElseThrow();
            assertThat(largest).isCloseTo(prototype[index][3], within(1e-4));
        }
    }
}
