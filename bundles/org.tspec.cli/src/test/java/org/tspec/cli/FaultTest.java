package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Faults on a connection that carries the number of the row at which its step began. */
class FaultTest {
    private static final String SYSTEM = """
            system S {
                fmu a = "Sensor.fmu"  fmu b = "Sensor.fmu"
                connect a.measured -> b.position
                timestep 1 s
                input u = a.position  output y = b.measured
                %s
            }
            """;

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Sensor");
    }

    /** What b received in each step, which it shows one row later. */
    private double[] received(String test) throws IOException {
        double[] y = sandbox.trace(test).get("y");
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
        Sandbox.Ended ended = sandbox.run(SYSTEM.formatted("")
                + IntStream.range(0, faults.size())
                        .mapToObj(index -> "test T%d on S { duration 7 s  drive u = time  fault b.position %s }\n"
                                .formatted(index, faults.get(index)))
                        .collect(Collectors.joining()));
        assertThat(ended.status()).as(ended.err()).isZero();
        for (String fault : faults) {
            assertThat(received("T" + faults.indexOf(fault)))
                    .as(fault)
                    .containsExactly(expected.get(fault), within(1e-12));
        }
    }

    @Test
    void aDelayGivesTheInitialValueUntilItsTimeHasPassed(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Sensor", "Probe");
        sandbox.run("""
         system S { fmu a = "Probe.fmu"  fmu b = "Sensor.fmu"  connect a.clock -> b.position gain 1  timestep 1 s  output y = b.measured }
         test T on S { duration 5 s  fault b.position delay 2 s }
         """);
        assertThat(received("T")).containsExactly(0, 0, 1, 2, 3);
    }

    private double[] noise(String... flags) throws IOException {
        Sandbox.Ended ended = sandbox.run(
                SYSTEM.formatted("fault b.position noise 0.5 during [10 s, 20000 s]")
                        + "test T on S { duration 10010 s  fault b.position offset 3 }",
                flags);
        assertThat(ended.status()).as(ended.err()).isZero();
        return received("T");
    }

    @Test
    void noiseIsWhiteAndGaussianAndFollowsTheSeedAlone() throws IOException {
        double[] all = noise("--seed", "7", "--jobs", "1");
        assertThat(noise("--seed", "7", "--jobs", "2")).isEqualTo(all);
        assertThat(noise("--seed", "8")).isNotEqualTo(all);
        assertThat(Arrays.copyOf(all, 10)).containsOnly(3);
        double[] z = Arrays.stream(all).skip(10).map(value -> (value - 3) / 0.5).toArray();
        // Each bound is about four standard errors of 10,000 samples.
        assertThat(Arrays.stream(z).sum() / z.length).isCloseTo(0, within(0.04));
        assertThat(Arrays.stream(z).map(x -> x * x).sum() / z.length).isCloseTo(1, within(0.06));
        assertThat(Arrays.stream(z).filter(x -> Math.abs(x) < 1).count()).isBetween(6640L, 7010L);
        assertThat(IntStream.range(1, z.length)
                                .mapToDouble(row -> z[row] * z[row - 1])
                                .sum()
                        / z.length)
                .isCloseTo(0, within(0.04));
    }
}
