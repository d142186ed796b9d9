package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Merges, from the spec to the results. The counts of the lane change come from a brute-force search in Python. */
class MergeTest {
    private static final Path EXAMPLES = Sandbox.ROOT.resolve("examples");
    private static final String WALK = """
            game Walk {
                var x in 0..3 = 0
                var lamp = false
                tester porter { move wait  move flip do lamp = not lamp }
                subject walker { MOVES }
                ends when x == 3
            }
            scenario Lit in Walk { reach lamp and x == 1 }
            """;

    private Sandbox box;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        box = new Sandbox(folder);
    }

    private static String example(String path) throws IOException {
        return Files.readString(EXAMPLES.resolve(path + ".tspec"));
    }

    private static double last(Map<String, double[]> trace, String column) {
        return trace.get(column)[trace.get(column).length - 1];
    }

    @ParameterizedTest
    @CsvSource({"5, 77", "10, 477", "15, 1227"})
    void theLaneChangeIsForcedAtTheLastColumnButOne(int length, int positions) throws IOException {
        Sandbox.Ended ended = box.run(
                example("highway/lane-change")
                        + "merge Searched of InFront, Behind { maximize x  with holdOptimum = false, repeats = 50 }"
                        + "merge Receding of InFront, Behind { maximize x  with horizon = 6  against adversarial }",
                "--set",
                "length=" + length);
        assertThat(ended.status()).as(ended.toString()).isZero();
        assertThat(box.job("Searched").get("runs")).hasSize(50);
        for (String name : List.of("Between", "Searched", "Receding")) {
            JsonNode job = box.job(name);
            assertThat(job.get("positions").asInt()).isEqualTo(positions);
            assertThat(job.get("guaranteed").asDouble()).isEqualTo(length - 1);
            assertThat(job.get("warnings")).isEmpty();
            for (JsonNode run : job.get("runs")) {
                Map<String, double[]> trace = box.trace(run);
                assertThat(run.get("objective").asDouble()).isEqualTo(length - 1);
                assertThat(Stream.of("rear", "x", "lead", "lane").map(column -> last(trace, column)))
                        .containsExactly(length - 2.0, length - 1.0, (double) length, 2.0);
                assertThat(run.get("steps")).hasSize(trace.get("time").length);
            }
        }
        assertThat(box.job("Between").get("board").get("columns").toString()).isEqualTo("[1," + length + "]");
        assertThat(Files.exists(box.path("out/Between.dot"))).isEqualTo(length < 15);
    }

    @Test
    void aSubjectThatMayDeclineGapsDefeatsTheTesters() throws IOException {
        Sandbox.Ended ended = box.run(example("highway/lane-change"), "--set", "mayDecline=true");
        JsonNode job = box.job("Between");
        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.out()).contains("cannot force InFront", "cannot force Behind");
        assertThat(job.get("realizable").asBoolean()).isFalse();
        assertThat(job.get("guaranteed").isNull()).isTrue();
        assertThat(job.get("runs")).isEmpty();
        assertThat(last(box.trace(job.get("counterPlays").get(0)), "x")).isEqualTo(10);
    }

    @Test
    void theLeftTurnYieldsToEachApartAndEndsJustBeforeRed() throws IOException {
        String spec = example("left-turn/left-turn");
        assertThat(box.run(spec + "merge Together of YieldsToCar, YieldsToPedestrian {}")
                        .out())
                .containsOnlyOnce("apart = true");
        JsonNode job = box.job("Turn");
        assertThat(job.get("guaranteed").asDouble()).isEqualTo(1);
        Map<String, double[]> trace = box.trace(job.get("runs").get(0));
        assertThat(last(trace, "light")).isEqualTo(22);
        assertThat(IntStream.range(0, trace.get("time").length)
                        .filter(turn -> turn % 2 == 0 && trace.get("along")[turn] == 3)
                        .mapToObj(turn ->
                                List.of(trace.get("car")[turn] <= 3, Math.abs(trace.get("walker")[turn] - 3) <= 2)))
                .contains(List.of(true, false), List.of(false, true));
    }

    @Test
    void thePatrolTakesTwoRunsThoughAnyTwoBoxesMerge() throws IOException {
        Sandbox.Ended ended =
                box.run(example("patrol/patrol") + "merge Boxes of HeadOn, BoxAtDoor, BoxInCorner, BoxAtDock {}");
        JsonNode job = box.job("Rounds");
        assertThat(job.get("verdict").asString()).isEqualTo("passed");
        assertThat(job.get("runs")).hasSize(2);
        assertThat(job.get("fewest").asBoolean()).isTrue();
        assertThat(job.get("coverage"))
                .hasSize(7)
                .allMatch(row -> row.get("runs").size() == 1);
        assertThat(ended.out())
                .contains("BoxAtDoor, BoxInCorner and BoxAtDock conflict", "any 2 of them", "split = true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            move go do x = x + 1                                         | minimize turn                | true  | 6
            move go do x = x + 1                                         | maximize turn % 4 + x        | true  | 5
            move go do x = x + 1  move rest stalls                       | minimize turn                | true  |
            move go do x = x + 1  move rest stalls                       | maximize turn                | true  | 6
            move go do x = x + 1  move rest stalls                       | maximize turn % 4            | true  | 0
            move go do x = x + 1  move rest stalls                       | maximize max(-5, 9 - turn)   | true  | -5
            move go when lamp do x = x + 1  move rest when not lamp      | maximize turn                | true  |
            move go do x = x + 1  move rest                              | maximize x                   | false |
            move go when x < 2 do x = x + 1  move rest stalls            | maximize x                   | false |
            move go when x < 2 do x = x + 1  move a stalls move b stalls | maximize x                   | false |
            move go when x < 2 do x = x + 1                              | maximize x                   | false |
            move go do x = x + 1  move jump do x = x + 2                 | maximize x                   | false |
            """)
    void stallingBlockingAndTurnsMeanWhatTheManualSays(
            String moves, String objective, boolean realizable, Double guaranteed) throws IOException {
        box.run(WALK.replace("MOVES", moves) + "merge M of Lit { " + objective + " }");
        JsonNode job = box.job("M");
        assertThat(job.get("realizable").asBoolean()).isEqualTo(realizable);
        assertThat(
                        job.get("guaranteed").isNull()
                                ? null
                                : (Double) job.get("guaranteed").asDouble())
                .isEqualTo(guaranteed);
    }

    @Test
    void aScriptIsPlayedAndOneThatStallsForEverIsUntested() throws IOException {
        Sandbox.Ended ended = box.run(WALK.replace("MOVES", "move go do x = x + 1  move rest stalls") + """
                scenario Visit in Walk { reach x == 1 }
                merge M of Lit, Visit { against script rest, rest, go  against script rest }
                """);
        JsonNode runs = box.job("M").get("runs");
        assertThat(runs.get(0).get("turns").asInt()).isEqualTo(18);
        assertThat(runs.get(1).get("verdict").asString()).isEqualTo("untested");
        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.out()).contains("warning: Lit implies Visit");
    }

    @Test
    void recurringGoalsNeedEachOfTheSubjectsAssumptions() throws IOException {
        box.run("""
                game Line {
                    var x in 0..4 = 2
                    var lamp = false
                    subject cart { move left do x = x - 1  move right do x = x + 1 }
                    tester porter { move wait  move flip do lamp = not lamp }
                    assume recur x == 0
                }
                scenario Left in Line { recur x == 0 and lamp }
                scenario Right in Line { recur x == 4 and not lamp  assume recur x == 4 }
                scenario Unassumed in Line { recur x == 4 }
                merge Both of Left, Right { with laps = 4  against adversarial }
                merge Hopeless of Left, Unassumed {}
                """);
        JsonNode run = box.job("Both").get("runs").get(0);
        assertThat(run.get("steps").valueStream().filter(step -> step.asString().contains("reached")))
                .hasSize(8);
        assertThat(box.job("Hopeless").get("message").asString()).contains("cannot force Unassumed", "repeat for ever");
    }

    @Test
    void aGamePastItsLimitIsRefusedWithItsLargestVariables() throws IOException {
        Sandbox.Ended ended = box.run(
                example("highway/lane-change").replace("maximize x", "with maxPositions = 5000"),
                "--set",
                "length=5000");
        assertThat(ended.status()).isEqualTo(3);
        assertThat(ended.out()).contains("more than 5,000 positions", "x (5,000 values), lead (4,999 values)");
    }

    @Test
    void wideRangesAreRefusedEarlyOnlyIfManyPositionsAreReachable() throws IOException {
        assertThat(box.run(example("highway/lane-change"), "--set", "length=100000")
                        .out())
                .contains("more than 1,000,000 positions", "x (100,000 values)", "maxPositions above 10000000");
        box.run(WALK.replace("MOVES", "move go do x = x + 1")
                        .replace("var lamp", "var a in 0..9999999 = 0  var b in 0..9999999 = 0  var lamp")
                + "merge M of Lit {}");
        assertThat(box.job("M").get("verdict").asString()).isEqualTo("passed");
    }

    @Test
    void hintsFitGames() throws IOException {
        assertThat(box.run(WALK.replace("MOVES", "move go do x = x + 1") + "merge M of Lit { maximize distance }")
                        .toString())
                .contains("unknown name 'distance'", "lamp", "turn")
                .doesNotContain("duration", "fitness");
        assertThat(box.run(WALK.replace("MOVES", "move rest stalls when lamp")).toString())
                .contains("move NAME when GUARD stalls do");
    }

    @Test
    void aFractionIsRefusedAndNotRounded() throws IOException {
        assertThat(box.run(WALK.replace("MOVES", "move go do x = x + 0.5") + "merge M of Lit {}")
                        .out())
                .contains("the move 'go' gives x the value 0.5 at x = 0, lamp = false");
    }
}
