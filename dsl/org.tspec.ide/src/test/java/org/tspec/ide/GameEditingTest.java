package org.tspec.ide;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.tspec.core.diagnostic.InputException;
import org.tspec.ide.internal.text.Outline;

/** The editor services in games, scenarios, merges and plays. */
class GameEditingTest extends EditorTestBase {
    private static final String GAME = """
            game Walk {
                const goal = 3
                var place in 0..goal = 0
                let there = place == goal
                tester porter { move wait }
                subject walker {
                    move rest stalls
                    move go when not there do place = place + 1
                }
                ends when there
            }

            scenario Half in Walk { reach place == 1 }
            merge Whole of Half { maximize place  against script go }
            """;

    @Test
    void completionOffersWhatEachPlaceMayUse() {
        assertThat(editor.labels(GAME + "scenario S in Walk { reach | }"))
                .contains("place", "there", "goal")
                .doesNotContain("turn", "time", "always");
        assertThat(editor.labels(GAME + "merge M of Half { minimize | }")).contains("place", "turn");
        assertThat(editor.labels(GAME + "merge M of |")).containsExactly("Half");
        assertThat(editor.labels(GAME + "merge M of Half { with | }"))
                .contains("apart", "split")
                .doesNotContain("tick");
        assertThat(editor.labels(GAME + "merge M of Half { against script | }"))
                .containsExactlyInAnyOrder("go", "rest");
        assertThat(editor.labels(GAME.replace("move wait", "move wait do |"))).containsExactly("place");
        String play = GAME + EditorFixture.SYSTEM + "play P of Whole on Engine {\n    duration 1 s\n    ";
        assertThat(editor.labels(play + "observe |\n}")).containsExactly("place");
        assertThat(editor.labels(play + "drive demand = |\n}")).contains("place", "speed", "time");
    }

    @Test
    void renamingReachesEveryUse() throws InputException {
        for (String name : List.of("place", "there", "goal", "Walk", "Half")) {
            List<SourceEdit> edits = editor.services
                    .rename(editor.spec(GAME), GAME.lastIndexOf(name), "other")
                    .get(editor.path("spec.tspec"));
            assertThat(SourceEdit.apply(GAME, edits)).isEqualTo(GAME.replace(name, "other"));
        }
    }

    @Test
    void formattingKeepsRangesTightAndMovesApart() {
        assertThat(editor.format(GAME.replace("..", " .. ").replace("    ", "").replace("stalls\n", "stalls ")))
                .isEqualTo(GAME);
        assertThat(editor.format("game G { var x in -1 .. 1 = 0 }")).isEqualTo("game G { var x in -1..1 = 0 }\n");
    }

    @Test
    void theOutlineNestsMovesAndMarksTheMergeAsAJob() {
        List<Symbol> outline = Outline.of(GAME);
        assertThat(outline).extracting(Symbol::name).containsExactly("Walk", "Half", "Whole");
        assertThat(outline).extracting(Symbol::job).containsExactly(false, false, true);
        assertThat(outline.getFirst().children().get(4).children())
                .extracting(Symbol::name)
                .containsExactly("rest", "go");
    }
}
