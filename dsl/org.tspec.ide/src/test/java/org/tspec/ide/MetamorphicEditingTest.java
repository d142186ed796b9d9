package org.tspec.ide;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.tspec.ide.internal.text.Outline;

/** The editor services in a metamorphic job. */
class MetamorphicEditingTest extends EditorTestBase {
    private static final String JOB = "const gain = 2\nmetamorphic M using Correlation {\n    ";

    @Test
    void completionOffersWhatEachPlaceMayUse() {
        assertThat(editor.labels("metamorphic M using |")).containsExactlyInAnyOrder("Forecasting", "Correlation");
        assertThat(editor.labels(JOB + "with |\n}"))
                .contains("program", "target")
                .doesNotContain("window");
        assertThat(editor.labels(JOB + "skip |\n}")).hasSize(10).contains("correlation.9");
        assertThat(editor.labels(JOB + "relation R { change to |\nexpect after == 1 }\n}"))
                .contains("cell", "row", "gain", "abs")
                .doesNotContain("before", "time", "step");
        assertThat(editor.labels(JOB + "relation R { change to 1 expect after == | }\n}"))
                .contains("before")
                .doesNotContain("cell");
        assertThat(editor.labels("const c = |")).doesNotContain("cell", "before");
    }

    @Test
    void itIsFormattedAndOutlined() {
        String tidy = """
                metamorphic M using Forecasting {
                    data "a.csv"
                    skip forecasting.8, forecasting.12
                    relation Twice {
                        change validation "load" to 2 * cell
                        expect after >= -before
                    }
                }
                """;
        assertThat(editor.format("metamorphic M using Forecasting{data\"a.csv\" skip forecasting . 8,forecasting.12\n"
                        + "relation Twice{change validation\"load\"to 2*cell\nexpect after>=- before}}"))
                .isEqualTo(tidy);
        assertThat(Outline.of(tidy).getFirst().children())
                .extracting(Symbol::name)
                .containsExactly("\"a.csv\"", "forecasting.8, forecasting.12", "Twice");
    }
}
