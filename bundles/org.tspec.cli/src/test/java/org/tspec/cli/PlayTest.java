package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Agents in the loop with real FMUs. */
class PlayTest {
    /** The slider's position is the integral of its force, so a drive of time alone scripts the subject. */
    private static final String SLIDER = """
            system Slider {
                fmu a = "Plant.fmu"
                fmu b = "Plant.fmu"
                fmu c = "Plant.fmu"
                timestep 250 ms
                input along = a.force
                input across = b.force
                input lamp = c.force
                output x = a.position
                output y = b.position
                output shone = c.position
            }
            game Walk {
                var x in 0..3 = 0
                var y in 0..1 = 0
                var lamp in 0..1 = 0
                tester porter { move wait  move light when x == 2 do lamp = 1 }
                subject walker {
                    move rest stalls
                    move go do x = x + 1
                    move veer when x < 2 do x = x + 1, y = 1
                }
                ends when x == 3
            }
            scenario Lit in Walk { reach lamp == 1 }
            merge M of Lit { maximize x }
            play P of M on Slider {
                duration 10 s
                observe x = floor(x + 0.01)
                observe y = floor(y + 0.01)
                drive lamp = lamp
                drive along = 1
                drive across = 0
                expect always shone >= 0
            }
            """;

    private Sandbox box;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        box = new Sandbox(folder, "EgoCar", "TesterCar", "Plant");
    }

    @Test
    void derivedSignalsAreColumnsOfTheTrace() throws IOException {
        box.run(SLIDER.replace("output shone", "signal twice = 2 * x  output shone")
                .replace("drive along", "signal far = twice > 3  drive along"));
        Map<String, double[]> trace = box.trace("P");
        assertThat(trace.get("twice")[20]).isCloseTo(10, within(1e-9));
        assertThat(trace.get("far")).startsWith(0, 0, 0, 0, 0, 0).endsWith(1);
    }

    private JsonNode highway(String setting) throws IOException {
        Path example = Sandbox.ROOT.resolve("examples/highway");
        box.write("lane-change.tspec", Files.readString(example.resolve("lane-change.tspec")));
        box.run(Files.readString(example.resolve("highway.tspec")), "--set", setting);
        return box.job("BetweenOnRoad").get("cases").get(0);
    }

    @Test
    void theEgoCarIsMadeToChangeLaneBetweenTheTestersAtTheEndOfTheRamp() throws IOException {
        JsonNode result = highway("headway=8");
        assertThat(result.get("verdict").asString())
                .as(result.path("message").toString())
                .isEqualTo("passed");
        assertThat(result.get("objective").asDouble()).isEqualTo(9);
        Map<String, double[]> trace = box.trace(result);
        Map.of("rearPosition", 75.0, "egoPosition", 85.0, "leadPosition", 95.0, "egoOffset", 3.5)
                .forEach((name, value) -> assertThat(trace.get(name)[1200]).isCloseTo(value, within(0.2)));
        assertThat(result.get("steps")).hasSize(1201);
    }

    @Test
    void aSplitMergeIsPlayedRunByRun() throws IOException {
        Path example = Sandbox.ROOT.resolve("examples/highway");
        box.write("lane-change.tspec", Files.readString(example.resolve("lane-change.tspec")));
        box.run(Files.readString(example.resolve("highway.tspec")).replaceAll("\\bBetween\\b", "Parts") + """
                scenario Early in LaneChange { reach lane == 2 and x == 2 }
                scenario Late in LaneChange { reach lane == 2 and x == 5 }
                merge Parts of Early, Late { with split = true }
                """);
        assertThat(box.job("BetweenOnRoad")
                        .get("cases")
                        .valueStream()
                        .map(result -> result.get("scenarios").toString()))
                .containsExactly("[\"Early\"]", "[\"Late\"]");
    }

    @Test
    void aLongHeadwayIsCaughtBetweenTheTesters() throws IOException {
        JsonNode result = highway("headway=15.5");
        assertThat(result.get("scenarios")).hasSize(2);
        assertThat(result.get("expectations").get(0).get("verdict").asString()).isEqualTo("failed");
    }

    @Test
    void aDeclinedGapBreaksAnAssumption() throws IOException {
        JsonNode result = highway("acceptedGap=12");
        assertThat(result.get("verdict").asString()).isEqualTo("failed");
        assertThat(result.get("breach").get("observed").get("x").asDouble()).isEqualTo(10);
        assertThat(result.get("scenarios")).isEmpty();
        assertThat(result.get("breach").get("assumption").asString()).startsWith("ego plays forward only when");
        assertThat(result.get("message").asString())
                .contains("x = 8, lane = 1, lead = 10, rear = 8", "by way of x = 9, lane = 1 at 48 s");
    }

    @Test
    void theAgentsDrivesReachTheFmuInTheWorker() throws IOException {
        Sandbox.Ended ended = box.run(SLIDER);

        assertThat(box.job("P").get("verdict").asString()).as(ended.toString()).isEqualTo("passed");
        // The lamp is lit in the round at 2 s, so the FMU in the worker integrates it for 8 s.
        assertThat(box.trace("P").get("shone")[40]).isEqualTo(8);
        assertThat(box.trace("P").get("lamp")).startsWith(0, 0, 0, 0, 0, 0, 0, 0, 1);
    }
}
