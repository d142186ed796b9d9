package org.tspec.ide;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tspec.core.diagnostic.InputException;

/** Functions, derived signals, items, sequences and inherited statements in the editors. */
class ModeLogicEditingTest {
    private static final String SPEC = """
            // In km/h.
            function kmh(velocity) = velocity * 3.6

            system Base {
                fmu ctl = "CruiseControl.fmu"
                input brake = ctl.brake
                input speed = ctl.speed
                output mode = ctl.mode
                signal slow = speed < kmh(10)
            }

            system Next extends Base {
                fmu ctl = "CruiseControl.fmu"
                set ctl.kp = 0.1
            }

            test T on Next {
                duration 1 min
                sequence {
                    wait until once[0 s, 1 s] slow within 2 s
                    drive brake = elapsed < 1 s
                    expect not slow since brake unless mode == OFF
                }
            }
            """;

    private EditorFixture editor;

    @BeforeEach
    void createEditor(@TempDir Path folder) throws IOException {
        editor = new EditorFixture(folder);
        Files.copy(EditorFixture.ROOT.resolve("fmus/target/fmus/CruiseControl.fmu"), editor.path("CruiseControl.fmu"));
    }

    @AfterEach
    void closeEditor() {
        editor.close();
    }

    @Test
    void theSpecIsCleanAndFormatted() {
        assertThat(editor.findings(SPEC)).isEmpty();
        assertThat(editor.format(SPEC.replace("    ", "").replace(" = ", "=").replace("once[", "once [")))
                .isEqualTo(SPEC);
    }

    @Test
    void completionOffersWhatEachPlaceMayUse() {
        assertThat(editor.labels(SPEC.replace("mode == OFF", "mode == O|"))).contains("OFF", "OVERRIDE");
        assertThat(editor.labels(SPEC.replace("once[0 s, 1 s] slow", "|")))
                .contains("slow", "mode", "kmh", "rises", "heldFor", "elapsed")
                .doesNotContain("mean", "always");
        assertThat(editor.labels(SPEC.replace("once[0 s, 1 s] slow", "hist|"))).contains("historically");
        assertThat(editor.labels(SPEC.replace("elapsed < 1 s", "|")))
                .contains("elapsed")
                .doesNotContain("slow", "mode");
        assertThat(editor.labels(SPEC.replace("velocity * 3.6", "vel|"))).containsExactly("velocity");
        assertThat(editor.labels(SPEC.replace("wait until once[0 s, 1 s] slow within 2 s", "wait un|")))
                .contains("until");
    }

    @Test
    void hoverExplainsTheNewWords() {
        assertThat(hover("kmh")).contains("function kmh(velocity) = velocity * 3.6", "In km/h.");
        assertThat(hover("slow")).contains("signal slow = speed < kmh(10)");
        assertThat(hover("mode")).contains("2 (OVERRIDE)");
        assertThat(hover("OFF")).contains("item of an enumeration");
        assertThat(hover("once")).contains("Held at some sample");
        assertThat(hover("until")).contains("Waits for the first sample");
    }

    private String hover(String word) {
        HoverText text =
                editor.services.hover(editor.spec(SPEC), SPEC.lastIndexOf(word)).orElseThrow();
        return text.toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"kmh", "velocity", "slow", "ctl", "Base"})
    void renamingChangesEveryUseAndWhatReplacesAStatement(String name) throws InputException {
        Map<Path, List<SourceEdit>> edits = editor.services.rename(editor.spec(SPEC), SPEC.lastIndexOf(name), "other");

        assertThat(SourceEdit.apply(SPEC, edits.values().iterator().next())).isEqualTo(SPEC.replace(name, "other"));
    }
}
