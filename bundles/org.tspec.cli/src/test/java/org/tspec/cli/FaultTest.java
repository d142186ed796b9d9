package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Faults on a connection that carries the number of the sample at which its step began. */
class FaultTest {

    private static final String CHAIN = """
            fmu a%1$d = "Sensor.fmu"  fmu b%1$d = "Sensor.fmu"  connect a%1$d.measured -> b%1$d.position
            input u%1$d = a%1$d.position  output y%1$d = b%1$d.measured
            """;

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Sensor");
    }

    /** What the b of a chain received in each step, which it shows one sample later. */
    private double[] received(int chain) throws IOException {
        double[] y = sandbox.trace("T").get("y" + chain);
        return Arrays.copyOfRange(y, 1, y.length);
    }

    @Test
    void eachFaultActsInItsWindowAndInAFixedOrder() throws IOException {
        Map<String, double[]> expected = Map.of(
                "stuck during [2 s, 4 s]", new double[] {0, 1, 2, 2, 2, 5, 6},
                "stuck at -1 during [1.5 s, 3.5 s]", new double[] {0, 1, -1, -1, 4, 5, 6},
                "offset 10 during [5 s, 60 s]", new double[] {0, 1, 2, 3, 4, 15, 16},
                "gain -2", new double[] {0, -2, -4, -6, -8, -10, -12},
                "delay 2 s during [1 s, 4 s]", new double[] {0, 0, 0, 1, 2, 5, 6},
                "delay 100 s", new double[7],
                "offset 1  fault b.position gain 2", new double[] {1, 3, 5, 7, 9, 11, 13},
                "gain 2  fault a.position offset 1", new double[] {2, 4, 6, 8, 10, 12, 14});
        List<String> faults = List.copyOf(expected.keySet());
        var system = new StringBuilder("system S { timestep 1 s\n");
        var test = new StringBuilder("test T on S { duration 7 s\n");
        for (int chain = 0; chain < faults.size(); chain++) {
            system.append(CHAIN.formatted(chain));
            test.append("drive u" + chain + " = time\n")
                    .append(("fault b.position " + faults.get(chain) + "\n").replace(".position", chain + ".position"));
        }
        Sandbox.Ended ended = sandbox.run(system + "}\n" + test + "}");
        assertThat(ended.status()).as(ended.err()).isZero();
        for (String fault : faults) {
            assertThat(received(faults.indexOf(fault))).as(fault).containsExactly(expected.get(fault), within(1e-12));
        }
    }

    private double[] noise(String... flags) throws IOException {
        Sandbox.Ended ended = sandbox.run(
                "system S { timestep 1 s " + CHAIN.formatted(0)
                        + " fault b0.position noise 0.5 during [10 s, 20000 s] }"
                        + "test T on S { duration 30 s  fault b0.position offset 3 }",
                flags);
        assertThat(ended.status()).as(ended.err()).isZero();
        return received(0);
    }

    @Test
    void noiseFollowsTheSeedAlone() throws IOException {
        double[] all = noise("--seed", "7", "--jobs", "1");
        assertThat(noise("--seed", "7", "--jobs", "2")).isEqualTo(all);
        assertThat(noise("--seed", "8")).isNotEqualTo(all);
        assertThat(Arrays.copyOf(all, 10)).containsOnly(3);
    }
}
