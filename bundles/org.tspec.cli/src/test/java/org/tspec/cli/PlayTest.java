package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
                drive along = ALONG
                drive across = ACROSS
                expect always shone >= 0
            }
            """;

    /** The rest of a game that has a variable y, and the start of its scenario. */
    private static final Map<String, String> SMALL_GAMES = Map.of(
            "Last", """
            var x in 0..1 = 0  subject s { move go do x = 1 }  tester t { move go do y = 1 }  ends when y == 1 }
            scenario S in G { reach y == 1""",
            "Over", """
            var x in 0..1 = 1  subject s { move wait }  tester t { move go do y = 1 }  ends when x == 1 }
            scenario S in G { reach x == 1""",
            "Lap", """
            var x in 0..1 = 0  subject s { move stay do x = 0 }  tester t { move go do y = 1 } }
            scenario S in G { recur y == 1""",
            "Line", """
            var x in 0..3 = 0  subject s { move go do x = x + 1 }  tester t { move go do y = y + 1 }  ends when x == 3 }
            scenario S in G { reach y == 2""",
            "Gate", """
            var x in -1..1 = 0  tester t { move shut do y = 1 }
            subject s { move slip when y == 0 do x = 1  move back do x = -1 }  ends when x != 0 }
            scenario S in G { reach x == -1""",
            "Shared", """
            var x in 0..3 = 0  tester t { move push do x = x + 1 }
            subject s { move wait stalls  move go do x = x + 1 }  ends when x == 3 }
            scenario S in G { reach x == 3""",
            "Tug", """
            var x in 0..1 = 0  var done = false  tester t { move push do x = 1 }
            subject s { move wait stalls  move pull do x = 0, done = true }  ends when done }
            scenario S in G { reach done""");

    private Sandbox box;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        box = new Sandbox(folder, "EgoCar", "TesterCar", "Plant");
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

    /** The observations are functions of time, so each row scripts what both sides really do. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Last   | step(1 s)                 | 0                 | untested | the testers have not arrived
            Last   | step(1 s)                 | step(7 s)         | passed   | ''
            Last   | step(1 s) + step(2 s)     | step(2 s)         | passed   | ''
            Last   | step(1 s) + step(2 s)     | step(7 s)         | untested | the testers have not arrived in time
            Last   | step(20 s)                | 0                 | untested | the testers have not arrived
            Over   | 0                         | 0                 | failed   | the subject starts where the game does
            Over   | 1                         | 1                 | untested | the testers have not arrived
            Over   | 1                         | 0                 | passed   | ''
            Lap    | 0                         | 0                 | untested | the testers have not arrived
            Lap    | 0                         | step(5 s)         | passed   | ''
            Line   | min(3, floor(time))       | floor(time / 3)   | untested | the testers have not arrived in time
            Line   | min(3, floor(time))       | 0                 | untested | the testers have not arrived in time
            Line   | step(1 s) + 2 * step(2 s) | 0                 | failed   | at most one move in a tick
            Gate   | step(1 s)                 | 0                 | untested | the testers have not arrived in time
            Gate   | step(1 s)                 | step(1 s)         | failed   | s plays slip only when y == 0
            Shared | min(3, floor(time / 3))   | 0                 | passed   | ''
            Shared | min(2, floor(time / 3))   | 0                 | untested | the testers have not arrived
            Shared | step(2 s) - step(4 s)     | 0                 | failed   | the subject went to y = 0, x = 0
            Tug    | 0                         | 0                 | untested | the testers have not arrived
            Tug    | pulse(2 s, 4 s)           | 0                 | passed   | ''
            """)
    void theTestersMustReallyArriveAndTheirDelayIsNotTheSubjectsFault(
            String game, String x, String y, String verdict, String message) throws IOException {
        Sandbox.Ended ended =
                box.run(SLIDER.substring(0, SLIDER.indexOf("game")) + """
                game G { var y in 0..3 = 0  %s }
                merge M of S { with laps = 1 }
                play P of M on Slider { duration 20 s  observe x = %s  observe y = %s }
                """.formatted(SMALL_GAMES.get(game), x, y));
        JsonNode result = box.job("P").get("cases").get(0);
        assertThat(result.get("verdict").asString()).as(ended.toString()).isEqualTo(verdict);
        assertThat(result.path("message").asString("")).contains(message);
        assertThat(result.get("scenarios")).hasSize(verdict.equals("passed") ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1                      | 0                   | passed   |
            0.4                    | 0                   | passed   |
            pulse(0 s, 1 s) + step(4 s) | pulse(2 s, 3 s) | passed   |
            0.1                    | 0                   | untested | unfinished at 10 s, at x = 1
            2                      | 0                   | failed   | at 1 s: walker makes at most one move in a tick, and one that is on offer: rest or go or veer
            1                      | pulse(2 s, 3 s)     | failed   | at 3 s: walker plays veer only when x < 2
            pulse(0 s, 2 s)        | pulse(3 s, 4 s)     | untested | completed a move whose first part
            pulse(0 s, 1 s) - step(2 s) | 0              | failed   | With the game at x = 1, y = 0, lamp = 0, the subject went to x = 0
            """)
    void theSubjectsMovesAreMatched(String along, String across, String verdict, String message) throws IOException {
        Sandbox.Ended ended = box.run(SLIDER.replace("ALONG", along).replace("ACROSS", across));
        assertThat(box.job("P").get("verdict").asString()).as(ended.toString()).isEqualTo(verdict);
        assertThat(box.job("P").path("message").asString("")).contains(Objects.requireNonNullElse(message, ""));
        if (along.equals("1") && verdict.equals("passed")) {
            // The lamp is lit in the round at 2 s, so the FMU in the worker integrates it for 8 s.
            assertThat(box.trace("P").get("shone")[40]).isEqualTo(8);
            assertThat(box.trace("P").get("lamp")).startsWith(0, 0, 0, 0, 0, 0, 0, 0, 1);
        }
    }

    /** Each row changes one piece of a play that passes. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            floor(x + 0.01)       | floor(x + 1.01)                  | failed   | at 0 s: the subject starts where the game does
            drive lamp = lamp     | observe lamp = 0                 | untested | the testers have not arrived
            observe y =           | //                               | passed   | ''
            drive lamp = lamp     | drive lamp = 1 / lamp            | error    | the input lamp is inf at 0 s
            """)
    void whatIsObservedAndDrivenIsChecked(String piece, String other, String verdict, String message)
            throws IOException {
        box.run(SLIDER.replace("ALONG", "1").replace("ACROSS", "0").replace(piece, other));
        assertThat(box.job("P").get("verdict").asString()).isEqualTo(verdict);
        assertThat(box.job("P").path("message").asString("")).contains(message);
    }

    @ParameterizedTest
    @CsvSource({"7, passed", "6, untested"})
    void anEndlessPlayMustCompleteItsLaps(int seconds, String verdict) throws IOException {
        box.run(SLIDER.substring(0, SLIDER.indexOf("game")) + """
                game Shuttle {
                    var x in 0..1 = 0
                    var called = true
                    subject cart {
                        move rest stalls
                        move come when called do x = 1
                        move leave when not called do x = 0
                    }
                    tester porter { move call when x == 0 do called = true  move send when x == 1 do called = false }
                }
                scenario There in Shuttle { recur x == 1 }
                merge M of There { with laps = 4 }
                play P of M on Slider {
                    duration %d s
                    observe x = floor(x + 0.01)
                    drive along = if called then 1 else -1
                    expect always x < 1.5
                }
                """.formatted(seconds));
        assertThat(box.job("P").get("verdict").asString()).isEqualTo(verdict);
    }
}
