package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The drone of the examples. Every expected figure is from the simulator of its authors. */
class DroneTest {
    private static final Path REFERENCE_FLIGHTS =
            Sandbox.ROOT.resolve("../shared/data/drone").normalize();
    private static final double TOLERANCE_METRES = 0.005;

    private Sandbox sandbox;

    @BeforeEach
    void copyExample(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Airframe", "Autopilot");
        Files.copy(Sandbox.ROOT.resolve("examples/drone/drone.tspec"), sandbox.path("drone.tspec"));
    }

    /** Takes off to 0.85 m, and steps by the given distances at 3 s. */
    private Sandbox.Ended fly(double x, double y, double z, String setting) throws IOException {
        return sandbox.run("""
                import "drone.tspec"
                test Flight on Drone {
                    duration 10 s
                    drive xRef = %s * step(3 s)
                    drive yRef = %s * step(3 s)
                    drive zRef = 0.85 + %s * step(3 s)
                    expect "airborne": always[1 s, 10 s] z > 0
                }
                """.formatted(x, y, z), "--set", setting);
    }

    private Map<String, double[]> flight(double x, double y, double z, String setting) throws IOException {
        Sandbox.Ended ended = fly(x, y, z, setting);
        assertThat(ended.status()).as(ended.toString()).isZero();
        return sandbox.trace("Flight");
    }

    private static double lowestAfterStep(Map<String, double[]> flight) {
        return Arrays.stream(flight.get("z")).skip(3000).min().orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({"cf_hover.csv, 0, 0, false", "cf_step_0p2.csv, 0.2, 0.2, false", "cf_large_xy_noekf.csv, 2, 0, true"})
    void followsTheReferenceFlight(String file, double sideways, double up, boolean trueState) throws IOException {
        assumeTrue(Files.isDirectory(REFERENCE_FLIGHTS), "the reference flights are not in " + REFERENCE_FLIGHTS);
        Map<String, double[]> reference = Sandbox.columns(REFERENCE_FLIGHTS.resolve(file));
        Map<String, double[]> flight = flight(sideways, sideways, up, "useTrueState=" + trueState);

        double[] times = reference.get("t");
        assertThat(times).hasSizeGreaterThanOrEqualTo(200);
        for (String axis : List.of("x", "y", "z")) {
            double[] ours = Arrays.stream(times)
                    .map(time -> flight.get(axis)[(int) Math.round(time * 1000)])
                    .toArray();
            assertThat(ours).as(axis).containsExactly(reference.get(axis), within(TOLERANCE_METRES));
        }
    }

    @Test
    void theExampleTestPassesAndEndsWhereTheOriginalDoes() throws IOException {
        Sandbox.Ended ended =
                sandbox.tspec("run", sandbox.path("drone.tspec"), "--only", "SmallStep", "--out", sandbox.path("out"));

        assertThat(ended.status()).as(ended.toString()).isZero();
        Map<String, double[]> flight = sandbox.trace("SmallStep");
        assertThat(Stream.of("x", "y", "z")
                        .mapToDouble(axis -> flight.get(axis)[10_000])
                        .toArray())
                .containsExactly(new double[] {0.2013, 0.1954, 1.0875}, within(0.001));
    }

    @Test
    void chatterCostsHeightUnlessTheDerivativeGainIsZero() throws IOException {
        assertThat(lowestAfterStep(flight(0.2, 0, 0, "tiltRateKd=2.5"))).isCloseTo(0.822, within(TOLERANCE_METRES));
        assertThat(lowestAfterStep(flight(0.2, 0, 0, "tiltRateKd=0"))).isCloseTo(0.868, within(TOLERANCE_METRES));
    }

    @Test
    void aLostDroneIsAnError() throws IOException {
        assertThat(fly(2, 0, 0, "useTrueState=false").status()).isEqualTo(3);
        assertThat(sandbox.job("Flight").toString()).contains("the drone is lost");
    }

    @Test
    void leftAndRightMirrorEachOther() throws IOException {
        var random = new SplittableRandom(7);
        for (int trial = 0; trial < 2; trial++) {
            double x = random.nextInt(-20, 21) / 100.0;
            double y = random.nextInt(5, 21) / 100.0;
            Map<String, double[]> left = flight(x, y, 0, "useTrueState=false");
            Map<String, double[]> right = flight(x, -y, 0, "useTrueState=false");

            assertThat(right.get("x")).containsExactly(left.get("x"), within(1e-4));
            assertThat(right.get("y"))
                    .containsExactly(
                            Arrays.stream(left.get("y")).map(value -> -value).toArray(), within(1e-4));
        }
    }
}
