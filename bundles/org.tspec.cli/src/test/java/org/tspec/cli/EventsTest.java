package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class EventsTest {
    private static final String SPEC = """
            system Engine {
                fmu engine = "Engine.fmu"
                timestep 50 ms
                input demand = engine.demand in [1200, 6000]  output speed = engine.speed
            }
            test Idle on Engine { duration 1 s  expect always demand > 0 }
            test Pulses on Engine {
                duration 10 s
                drive demand = 2000 + 500 * (pulse(2 s, 3.05 s) + pulse(6 s, 7 s))
                expect "low": always demand < 2200
                expect "early": always[0 s, 2.5 s] demand < 2200
            }
            """;

    private Sandbox sandbox;

    @BeforeEach
    void prepare(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Engine");
    }

    private List<JsonNode> events() throws IOException {
        return Files.readAllLines(sandbox.path("events")).stream()
                .map(JsonMapper.shared()::readTree)
                .toList();
    }

    @Test
    void eventsFollowTheRunAndHoldItsResults() throws IOException {
        sandbox.run(SPEC, "--events", sandbox.path("events").toString());

        List<JsonNode> events =
                events().stream().filter(event -> !event.has("done")).toList();
        assertThat(events.stream().map(event -> event.get("event").asString()))
                .containsExactly("opened", "planned", "started", "finished", "started", "finished", "published");
        assertThat(events.get(1).at("/jobs/1/file").asString())
                .isEqualTo(sandbox.path("spec.tspec").toString());
        assertThat(events.get(5).get("result")).isEqualTo(sandbox.job("Pulses"));
        // A failure names its line and its first stretch.

        assertThat(sandbox.job("Pulses")
                        .at("/cases/0/expectations")
                        .valueStream()
                        .map(result -> result.get("line") + ": " + result.get("violationTime") + " to "
                                + result.get("violationEnd")))
                .containsExactly("10: 2.0 to 3.0", "11: 2.0 to 2.5");
    }

    @Test
    void aMistakeIsAnEvent() throws IOException {
        sandbox.run(
                SPEC.replace("engine.demand", "engine.demnd"),
                "--events",
                sandbox.path("events").toString());

        assertThat(events().getLast().get("hint").asString()).isEqualTo("did you mean 'demand'?");
        assertThat(events().getLast().get("line").asInt()).isEqualTo(4);
    }

    @Test
    void aFileWithContentsIsKept() throws IOException {
        Path notes = sandbox.write("notes.txt", "mine");

        assertThat(sandbox.run(SPEC, "--events", notes.toString()).status()).isEqualTo(2);
        assertThat(notes).hasContent("mine");
    }
}
