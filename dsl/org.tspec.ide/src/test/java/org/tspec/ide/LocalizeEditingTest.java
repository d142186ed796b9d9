package org.tspec.ide;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.tspec.core.diagnostic.InputException;

/** The editor services in a {@code localize}. */
class LocalizeEditingTest extends EditorTestBase {
    private static final String JOBS = EditorFixture.SYSTEM + "test Idle on Engine { duration 1 s }\n";

    @Test
    void completionOffersJobsPartsAndTheWordsOfAnOption() {
        assertThat(editor.labels(JOBS + "localize L on Engine { from | }")).containsExactly("Idle");
        assertThat(editor.labels(JOBS + "localize L on Engine { trust engine.| }"))
                .contains("kp")
                .doesNotContain("speed");
        assertThat(editor.labels(JOBS + "localize L on Engine { with formula = | }"))
                .contains("muse", "repair")
                .doesNotContain("abs");
        assertThat(editor.labels("localize L { with task = | }")).contains("classification", "regression");
    }

    @Test
    void renamingAJobOrAnFmuReachesTheLocalization() throws InputException {
        String spec = JOBS + "localize L on Engine { from Idle  suspect engine  with formula = muse }";
        for (String name : List.of("Idle", "engine")) {
            List<SourceEdit> edits = editor.services
                    .rename(editor.spec(spec), spec.lastIndexOf(name), "other")
                    .get(editor.path("spec.tspec"));

            assertThat(SourceEdit.apply(spec, edits))
                    .isEqualTo(spec.replaceAll("\\b" + name + "\\b(?! on its)", "other"));
        }
    }
}
