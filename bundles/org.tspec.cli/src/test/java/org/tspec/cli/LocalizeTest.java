package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** {@code localize} on real FMUs. */
class LocalizeTest {
    /** Passes u on through two sensors, so a test expects y to be u. */
    private static final String CHAIN = """
            system Chain {
                fmu a = "Sensor.fmu"  fmu b = "Sensor.fmu"
                connect a.measured -> b.position
                timestep 1 s
                input u = a.position  output y = b.measured
                %s
            }
            test T on Chain {
                duration 40 s
                drive u = 10 * ramp(0 s, 10 s) - 20 * ramp(20 s, 30 s)
                expect "ramps": always[22 s, 30 s] abs(y - u - 2) < 0.5
                expect "holds": always[18 s, 20 s] abs(y - 10) < 0.5
                expect "starts": always[0 s, 0 s] abs(y) < 0.5
            }
            """;

    private static final String ENGINE = """
            system Engine {
                fmu engine = "Engine.fmu"
                set engine.ki = 0.012
                timestep 50 ms
                input demand = engine.demand in [1200, 6000]
                output speed = engine.speed tracks demand
            }
            """;

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Sensor", "Engine");
    }

    private List<String> names(String list) {
        return sandbox.job("Why")
                .get(list)
                .valueStream()
                .map(one -> one.get("name").asString())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gain 4     | false | multiplying its gain by 0.25
            gain -1    | false | reversing its sign
            offset 2   | false | reducing its offset by 2
            delay 6 s  | false | reducing its delay by 6 s
            stuck at 0 | true  | passing the value on unchanged
            """)
    void eachKindOfFaultOnAConnectionIsUndone(String fault, boolean restore, String change) throws IOException {
        Sandbox.Ended ended = sandbox.run(
                CHAIN.formatted("fault b.position " + fault)
                        + "localize Why on Chain { from T  suspect b.position  with restore = %s }".formatted(restore),
                "--only",
                "Why",
                "--jobs",
                "1");
        JsonNode job = sandbox.job("Why");
        assertThat(ended.status()).as(ended.err()).isZero();
        assertThat(names("ranking")).containsExactly("a.measured -> b.position");
        assertThat(names("fmus")).containsExactly("a");
        assertThat(job.at("/ranking/0/best/change").asString()).isEqualTo(change);
        assertThat(job.at("/ranking/0/best/mended").asInt())
                .isEqualTo(job.get("failing").asInt())
                .isPositive();
        assertThat(job.at("/ranking/0/best/broken").asInt()).isZero();
    }

    @Test
    void elementsThatCanCompensateForEachOtherTie() throws IOException {
        Sandbox.Ended ended = sandbox.run(
                CHAIN.formatted("set b.scale = 2")
                        + "const by = \"ochiai1\"  localize Why on Chain { from T  trust a.bias  with formula = by }",
                "--jobs",
                "1");

        JsonNode ranking = sandbox.job("Why").get("ranking");
        assertThat(ended.status()).as(ended.err()).isEqualTo(1);
        assertThat(names("ranking")).containsExactly("a.measured -> b.position", "a.scale", "b.scale", "b.bias");
        assertThat(ranking.valueStream().map(one -> one.get("rank").asInt())).containsExactly(1, 1, 1, 4);
        assertThat(ranking.at("/0/scores").propertyNames()).contains("sbi1", "ochiai1", "sbi2", "ochiai2", "muse");
        assertThat(ended.out())
                .contains("3 elements tie as the most suspicious")
                .contains("1= b.scale (ochiai1 1): changing 2 to the FMU's start value 1"
                        + " fixes 2 failing tests and breaks no passing test");
    }

    @Test
    void sweepsSearchesAndFalsificationsGiveTheSameTestsWhetherOrNotTheyHaveRun() throws IOException {
        String spec = ENGINE + """
                test Step on Engine {
                    duration 20 s
                    drive demand = 2000 + 500 * step(5 s)
                    sweep engine.load in {15, 35}
                    expect "overshoot": always[5 s, 20 s] speed < 2700
                    expect "settles": always[15 s, 20 s] abs(speed - demand) < 10
                }
                search Subtle on Engine {
                    duration 4 s
                    with warmup = 10 s, amplitude = 300, errorThreshold = 530, similarity = 290, penaltyRate = 0.0038
                    with budget = 100, population = 10, findings = 1
                }
                falsify Late on Engine {
                    duration 20 s
                    vary demand in [2000, 3000] every 10 s
                    expect "settles": always[18 s, 20 s] abs(speed - demand) < 10
                }
                localize Why on Engine {
                    from Step, Subtle, Late
                    suspect engine
                    trust engine.inertia, engine.manifoldGain, engine.airFuelRatio, engine.maxThrottle
                }
                """;

        sandbox.run(spec, "--jobs", "2");
        JsonNode together = sandbox.job("Why");
        Map<String, double[]> evidence = sandbox.trace(together.at("/ranking/0/evidence"));
        sandbox.run(spec, "--jobs", "1", "--only", "Why");

        assertThat(names("ranking")).hasSize(3).doesNotContain("engine.load");
        assertThat(names("ranking").subList(0, 2)).containsExactlyInAnyOrder("engine.ki", "engine.kp");
        assertThat(together.get("notes").toString()).contains("conditions that the tests vary: engine.load");
        // Two in each case of the sweep, a relation and the tracking of the finding, and one of the falsification.
        assertThat(together.get("failing").asInt() + together.get("passing").asInt())
                .isEqualTo(4 + 2 + 1);
        assertThat(evidence).containsKeys("demand", "speed", "speed.mutant", "(margin)", "(margin).mutant");
        assertThat(sandbox.job("Why").get("ranking")).isEqualTo(together.get("ranking"));
    }

    @Test
    void withNoFailingTestNothingIsRanked() throws IOException {
        Sandbox.Ended ended = sandbox.run(CHAIN.formatted("") + "localize Why on Chain { from T }", "--jobs", "1");

        assertThat(ended.status()).as(ended.out()).isZero();
        assertThat(names("ranking")).isEmpty();
        assertThat(ended.out()).contains("no test fails, so there is nothing to localize");
    }
}
