package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Sweeps, and requirements that several tests share. */
class SweepTest {
    @TempDir
    Path folder;

    private Sandbox sandbox;

    @BeforeEach
    void copyFmus() throws IOException {
        sandbox = new Sandbox(folder, "Lag", "Lag3", "Faulty", "Probe");
    }

    private List<String> ofCases(String job, String field) {
        return sandbox.job(job)
                .get("cases")
                .valueStream()
                .map(one -> one.get(field).asString())
                .toList();
    }

    @Test
    void sweepsMultiplyAndTheWorstComesFirstWhateverTheWorkers() throws IOException {
        String spec = """
                const size = 1
                const twice = 2 * (3 - size)
                const start = 0
                system Lag { fmu lag = "Lag.fmu" set lag.y0 = start timestep 100 ms input u = lag.u output y = lag.y }
                test T on Lag {
                    duration 1 s
                    drive u = twice
                    sweep lag.tau in [0.1, 0.5] every 0.1
                    sweep size in [1, 2] points 5
                    sweep start in {0, -1}
                    expect always y < 1.5 * twice - 1.1
                }
                """;
        Sandbox.Ended ended = sandbox.run(spec, "--jobs", "2");
        assertThat(ofCases("T", "name")).hasSize(50).doesNotHaveDuplicates().contains("tau=0.3,size=1.25,start=-1");
        double before = Double.NEGATIVE_INFINITY;
        for (JsonNode one : sandbox.job("T").get("cases")) {
            double[] point = Arrays.stream(
                            one.get("name").asString().replaceAll("[a-z]+=", "").split(","))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            assertThat(Stream.of("lag.tau", "size", "start")
                            .mapToDouble(name -> Double.parseDouble(
                                    one.get("parameters").get(name).asString().split(" ", 2)[0]))
                            .toArray())
                    .isEqualTo(point);
            double level = 2 * (3 - point[1]);
            double end = level + (point[2] - level) * Math.exp(-1 / point[0]);
            double robustness = one.at("/expectations/0/robustness").asDouble();
            assertThat(robustness)
                    .isCloseTo(1.5 * level - 1.1 - end, within(1e-12))
                    .isGreaterThanOrEqualTo(before);
            assertThat(sandbox.trace(one).get("y")[10]).isCloseTo(end, within(1e-12));
            before = robustness;
        }
        assertThat(ended.out().lines())
                .hasSizeLessThan(20)
                .anyMatch(line -> line.contains("50 cases: 45 passed, 5 failed"));
        assertThat(Pattern.compile("\"columns\":")
                        .matcher(Files.readString(sandbox.path("out/report.html")))
                        .results())
                .as("the traces of 20 cases, and the margins of 5")
                .hasSize(25);
        String results = Files.readString(sandbox.path("out/results.json"));
        sandbox.run(spec, "--jobs", "1");
        assertThat(sandbox.path("out/results.json")).hasContent(results);
    }

    @Test
    void anInputThatNothingDrivesIsSweptAsItIsSet() throws IOException {
        String system = """
                system P { fmu p = "Probe.fmu" set p.u = 1 timestep 1 s input g = p.gear output echo = p.echo output e = p.gearEcho }
                """;
        Sandbox.Ended ended = sandbox.run(system + """
                test T on P { duration 1 s sweep p.u in {15, 25} sweep p.gear in {2, 3} expect always echo + e < 0 }
                """, "--jobs", "1");
        assertThat(ended.status()).as(ended.err()).isEqualTo(1);
        assertThat(ofCases("T", "name")).containsExactly("u=25,gear=3", "u=25,gear=2", "u=15,gear=3", "u=15,gear=2");
        assertThat(sandbox.job("T")
                        .get("cases")
                        .valueStream()
                        .map(one -> one.at("/expectations/0/robustness").asDouble()))
                .containsExactly(-28.0, -27.0, -18.0, -17.0);

        sandbox.write("in.csv", "time,g\n0,1\n1,1\n");
        assertThat(sandbox.check(system + """
                        system Two { fmu a = "Lag.fmu" fmu b = "Lag.fmu" connect a.y -> b.u timestep 1 s output y = b.y }
                        test Driven on P { duration 1 s drive g = 1 sweep p.gear in {2, 3} }
                        test Replayed on P { drive from "in.csv" sweep p.gear in {2, 3} }
                        test Fed on Two { duration 1 s sweep b.u in {2, 3} }
                        """).err())
                .contains(
                        ":3:51: error: 'p.gear' is both driven and swept",
                        ":4:48: error: 'p.gear' is both driven and swept",
                        "error: 'b.u' is connected");
    }

    @Test
    void aSweepOverridesTheSystemsValueUnderAnAlias() throws IOException {
        try (FileSystem fmu = FileSystems.newFileSystem(sandbox.path("Lag3.fmu"))) {
            Path description = fmu.getPath("modelDescription.xml");
            Files.writeString(
                    description,
                    Files.readString(description)
                            .replaceFirst("(<Float64 name=\"y0\"[^>]*)/>", "$1><Alias name=\"z0\"/></Float64>"));
        }
        Sandbox.Ended ended = sandbox.run("""
                system L { fmu lag = "Lag3.fmu" set lag.z0 = 1 timestep 1 s output y = lag.y }
                test T on L { duration 1 s sweep lag.y0 in {2, 5} expect always y < 3 }
                """, "--jobs", "1");
        assertThat(ended.status()).as(ended.err()).isEqualTo(1);
        assertThat(ofCases("T", "verdict")).containsExactly("failed", "passed");
    }

    @Test
    void aCrashLosesOneCase() throws IOException {
        Sandbox.Ended ended = sandbox.run("""
                system F { fmu f = "Faulty.fmu" timestep 100 ms input u = f.u output y = f.y }
                test T on F { duration 1 s drive u = 2 sweep f.mode in {0, 1, 3, 7} expect always y < 3 }
                """, "--jobs", "1");
        assertThat(ended.status()).isEqualTo(3);
        assertThat(ofCases("T", "name")).containsExactly("mode=1", "mode=3", "mode=0", "mode=7");
        assertThat(ofCases("T", "verdict")).containsExactly("error", "failed", "passed", "passed");
        assertThat(sandbox.job("T").get("message").asString()).isEqualTo("1 of 4 cases could not be completed");
    }

    @Test
    void aSweepMayChangeTextsTimesFaultsAndRestValues() throws IOException {
        Sandbox.Ended ended = sandbox.run("""
                const point = {rest: 1, factor: 1, dt: 1 s, letters: 0, word: ""}
                system P {
                    fmu p = "Probe.fmu" set p.u = point.rest set p.label = point.word timestep point.dt
                    input u = p.u output echo = p.echo output letters = p.labelLength output clock = p.clock
                }
                test T on P {
                    duration 2 * point.dt
                    fault p.u gain point.factor
                    sweep point in {
                        {rest: 2, factor: 3, dt: 1 s, letters: 2, word: "ab"},
                        {rest: 5, factor: 3, dt: 1 s, letters: 2, word: "ab"},
                        {rest: 5, factor: 7, dt: 500 ms, letters: 3, word: "a/c"}
                    }
                    expect always[duration, duration]
                        echo == point.rest * point.factor and letters == point.letters and clock == 2 * point.dt
                }
                """, "--jobs", "1");
        assertThat(ofCases("T", "verdict")).as(ended.out()).containsExactly("passed", "passed", "passed");
        assertThat(ofCases("T", "name")).contains("point={rest:5,factor:7,dt:0.5,letters:3,word:a/c}");
    }

    @Test
    void aRequirementIsSharedAcrossFilesAndSystemsAndItsFailureExplained() throws IOException {
        sandbox.write("shared.tspec", """
                system Lag { fmu lag = "Lag.fmu" timestep 100 ms input u = lag.u output y = lag.y }
                requirement Follows on Lag "R-1": always[0 s, duration - 0.3 s]
                    (u > 0.5 implies y < 2 and eventually[0 s, 0.3 s] y > 0.7)
                requirement Forgotten on Lag: always y > -1
                """);
        Sandbox.Ended ended = sandbox.run("""
                import "shared.tspec"
                system Slow { fmu m = "Lag.fmu" set m.tau = 0.4 timestep 100 ms input u = m.u output y = m.y }
                test Quick on Lag {
                    duration 3 s drive u = step(1 s) expect Follows
                    expect abs(rms(u, 0.5 s, 1.4 s) - sqrt(0.5)) < 1e-12 and abs(settlingTime(y, u, 2) - 0.8 s) < 1 ms
                    expect always[1.1 s, 1.1 s] abs(rate(y) - (1 - exp(-0.5)) / 0.1) < 1e-12
                }
                test Late on Slow { duration 3 s drive u = step(1 s)
                    expect Follows }
                """);
        assertThat(sandbox.job("Quick").get("verdict").asString())
                .as(ended.out() + ended.err())
                .isEqualTo("passed");
        assertThat(ended.err()).doesNotContain("warning");
        JsonNode failure = sandbox.expectation("Late", 0);
        assertThat(failure.get("name").asString()).isEqualTo("R-1");
        assertThat(failure.get("line").asInt()).isEqualTo(9);
        assertThat(failure.get("violationTime").asDouble()).isEqualTo(1);
        assertThat(ended.out()).contains("'y > 0.7' is false from 1 s to 1.3 s; at 1.3 s, y is 0.5276334");
        assertThat(failure.at("/cause/end").asDouble()).isEqualTo(1.3);
        double[] margin = sandbox.trace(failure).get("margin");
        assertThat(margin[10])
                .isCloseTo(0.3 - Math.exp(-0.75), within(1e-12))
                .isEqualTo(failure.get("robustness").asDouble());
        assertThat(margin[28]).isNaN();
        assertThat(Files.readString(sandbox.path("out/report.html")))
                .contains("{\"name\":\"Forgotten\",\"cells\":[]}", "{\"job\":1,\"verdict\":\"failed\"");
    }
}
