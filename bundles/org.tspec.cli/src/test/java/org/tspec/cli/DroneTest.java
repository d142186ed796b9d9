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
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The drone of the examples. Every expected figure is from the simulator of its authors. */
class DroneTest {
    private static final Path REFERENCE_FLIGHTS =
            Sandbox.ROOT.resolve("../shared/data/drone").normalize();
    private static final double TOLERANCE_METRES = 0.005;

    private static Sandbox sandbox;
    private static Sandbox.Ended ended;

    /** Each flight takes off to 0.85 m, and steps by its distances at 3 s. */
    @BeforeAll
    static void flyAll(@TempDir Path folder) throws IOException {
        sandbox = example(folder);
        ended = sandbox.run("""
                import "drone.tspec"
                const flight = {id: "", x: 0, y: 0, z: 0, exact: false, kd: 0}
                test Flights on Drone {
                    duration 10 s
                    set autopilot.useTrueState = flight.exact
                    set autopilot.tiltRateKd = flight.kd
                    drive xRef = flight.x * step(3 s)
                    drive yRef = flight.y * step(3 s)
                    drive zRef = 0.85 + flight.z * step(3 s)
                    sweep flight in {
                        {id: "cf_hover",          x: 0,     y: 0,     z: 0,   exact: false, kd: tiltRateKd},
                        {id: "cf_step_0p2",       x: 0.2,   y: 0.2,   z: 0.2, exact: false, kd: tiltRateKd},
                        {id: "cf_large_xy_noekf", x: 2,     y: 2,     z: 0,   exact: true,  kd: tiltRateKd},
                        {id: "chatter",           x: 0.2,   y: 0,     z: 0,   exact: false, kd: 2.5},
                        {id: "calm",              x: 0.2,   y: 0,     z: 0,   exact: false, kd: 0},
                        {id: "left",              x: -0.13, y: 0.17,  z: 0,   exact: false, kd: tiltRateKd},
                        {id: "right",             x: -0.13, y: -0.17, z: 0,   exact: false, kd: tiltRateKd},
                        {id: "lost",              x: 2,     y: 0,     z: 0,   exact: false, kd: tiltRateKd}
                    }
                    expect "airborne": always[1 s, 10 s] z > 0
                }
                """, "--jobs", "1");
    }

    private static Sandbox example(Path folder) throws IOException {
        var example = new Sandbox(folder, "Airframe", "Autopilot");
        Files.copy(Sandbox.ROOT.resolve("examples/drone/drone.tspec"), example.path("drone.tspec"));
        return example;
    }

    private static JsonNode result(String id) {
        return SweptCases.named(sandbox.job("Flights"), "flight={id:" + id + ",");
    }

    private static Map<String, double[]> flight(String id) throws IOException {
        assertThat(result(id).get("verdict").asString()).as(ended.toString()).isEqualTo("passed");
        return sandbox.trace(result(id));
    }

    private static double lowestAfterStep(Map<String, double[]> flight) {
        return Arrays.stream(flight.get("z")).skip(3000).min().orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cf_hover", "cf_step_0p2", "cf_large_xy_noekf"})
    void followsTheReferenceFlight(String id) throws IOException {
        assumeTrue(Files.isDirectory(REFERENCE_FLIGHTS), "the reference flights are not in " + REFERENCE_FLIGHTS);
        Map<String, double[]> reference = Sandbox.columns(REFERENCE_FLIGHTS.resolve(id + ".csv"));
        Map<String, double[]> flight = flight(id);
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
    void theExampleTestPassesAndEndsWhereTheOriginalDoes(@TempDir Path folder) throws IOException {
        Sandbox example = example(folder);
        Sandbox.Ended run =
                example.tspec("run", example.path("drone.tspec"), "--only", "SmallStep", "--out", example.path("out"));
        assertThat(run.status()).as(run.toString()).isZero();
        Map<String, double[]> flight = example.trace("SmallStep");
        assertThat(Stream.of("x", "y", "z")
                        .mapToDouble(axis -> flight.get(axis)[10_000])
                        .toArray())
                .containsExactly(new double[] {0.2013, 0.1954, 1.0875}, within(0.001));
    }

    @Test
    void chatterCostsHeightUnlessTheDerivativeGainIsZero() throws IOException {
        assertThat(lowestAfterStep(flight("chatter"))).isCloseTo(0.822, within(TOLERANCE_METRES));
        assertThat(lowestAfterStep(flight("calm"))).isCloseTo(0.868, within(TOLERANCE_METRES));
    }

    @Test
    void aLostDroneIsAnError() {
        assertThat(ended.status()).as(ended.toString()).isEqualTo(3);
        assertThat(result("lost").toString()).contains("the drone is lost");
    }

    @Test
    void leftAndRightMirrorEachOther() throws IOException {
        Map<String, double[]> left = flight("left");
        Map<String, double[]> right = flight("right");
        double[] mirrored = Arrays.stream(left.get("y")).map(value -> -value).toArray();
        assertThat(SweptCases.largestDifference(right.get("x"), left.get("x"))).isLessThanOrEqualTo(1e-4);
        assertThat(SweptCases.largestDifference(right.get("y"), mirrored)).isLessThanOrEqualTo(1e-4);
    }
}
