package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The aircraft of the examples. */
class AircraftTest {
    /** The prototype sampled the demand at 60 Hz. Holding it for 50 ms delays a ramp of 5 m/s by up to 0.1 m. */
    private static final double TOLERANCE_METRES = 0.05;

    private static final List<String> MOVES =
            List.of("0", "50 * ramp(1 s, 21 s)", "50 * step(1 s)", "300 * ramp(1 s, 61 s)", "-300 * ramp(1 s, 61 s)");

    private Sandbox sandbox;

    @BeforeEach
    void copyExample(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Aircraft");
        Files.copy(Sandbox.ROOT.resolve("examples/aircraft/aircraft.tspec"), sandbox.path("aircraft.tspec"));
    }

    private static String flight(String name, String system, String move) {
        return """
                test %s on %s {
                    duration 120 s
                    drive demand = 2000 + (%s)
                    expect "airborne": always altitude > 0
                }
                """.formatted(name, system, move);
    }

    /** The mean absolute errors in m are from a separate prototype of the same equations, not from Simulink. */
    @Test
    void tracksAsThePrototypeDoes() throws IOException {
        Map<Boolean, double[]> errors = Map.of(
                false, new double[] {0.22, 0.75, 2.42, 2.09, 1.55}, true, new double[] {0.22, 0.75, 2.61, 2.08, 1.08});
        String moves = IntStream.range(0, MOVES.size())
                .mapToObj(index -> "if move == " + index + " then " + MOVES.get(index) + " else ")
                .collect(Collectors.joining("", "", "0"));
        Sandbox.Ended ended = sandbox.run("""
                import "aircraft.tspec"
                const move = 0
                test Moves on Aircraft {
                    duration 120 s
                    drive demand = 2000 + (%s)
                    sweep pitchDamping in {false, true}
                    sweep move in {0, 1, 2, 3, 4}
                    expect "airborne": always altitude > 0
                }
                """.formatted(moves), "--jobs", "1");
        assertThat(ended.status()).as(ended.toString()).isZero();
        for (boolean damping : errors.keySet()) {
            for (int index = 0; index < MOVES.size(); index++) {
                Map<String, double[]> trace = sandbox.trace(
                        SweptCases.named(sandbox.job("Moves"), "pitchDamping=" + damping + ",move=" + index));
                double error = IntStream.range(0, trace.get("time").length)
                        .mapToDouble(row -> Math.abs(trace.get("altitude")[row] - trace.get("demand")[row]))
                        .average()
                        .orElseThrow();
                assertThat(error)
                        .as("%s, damping %s", MOVES.get(index), damping)
                        .isCloseTo(errors.get(damping)[index], within(TOLERANCE_METRES));
            }
        }
    }

    @Test
    void theExampleTestPasses() {
        Sandbox.Ended ended =
                sandbox.tspec("run", sandbox.path("aircraft.tspec"), "--only", "Climb", "--out", sandbox.path("out"));

        assertThat(ended.status()).as(ended.toString()).isZero();
    }

    @Test
    void theTimestepDoesNotChangeTheFlight() throws IOException {
        var random = new SplittableRandom(3);
        String move = IntStream.range(0, 4)
                .mapToObj(_ -> random.nextInt(-10, 11) + " * step(" + random.nextInt(1, 100) + " s)")
                .collect(Collectors.joining(" + "));
        Sandbox.Ended ended = sandbox.run("""
                import "aircraft.tspec"
                system Fine {
                    fmu aircraft = "Aircraft.fmu"
                    timestep 10 ms
                    input demand = aircraft.demand
                    output altitude = aircraft.altitude
                }
                """ + flight("Long", "Aircraft", move) + flight("Short", "Fine", move));

        assertThat(ended.status()).as(ended.toString()).isZero();
        double[] fine = sandbox.trace("Short").get("altitude");
        double[] thinned =
                IntStream.rangeClosed(0, 2400).mapToDouble(row -> fine[5 * row]).toArray();
        assertThat(SweptCases.largestDifference(sandbox.trace("Long").get("altitude"), thinned))
                .isLessThanOrEqualTo(0.02);
    }

    @Test
    void flyingIntoTheGroundIsAnError() throws IOException {
        Sandbox.Ended ended = sandbox.run("""
                system Unbounded {
                    fmu aircraft = "Aircraft.fmu"
                    input demand = aircraft.demand
                    output altitude = aircraft.altitude
                }
                """ + flight("Dive", "Unbounded", "-2500 * ramp(0 s, 80 s)"));

        assertThat(ended.status()).as(ended.toString()).isEqualTo(3);
        assertThat(sandbox.job("Dive").toString()).contains("the aircraft is lost");
    }
}
