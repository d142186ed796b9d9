package org.tspec.ide;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LogCompletionTest extends EditorTestBase {
    private static final String START = "system Recorded {\n    log \"*.csv\"\n    timestep 1 s\n    output ";

    @BeforeEach
    void saveTheLog() throws IOException {
        editor.write("drive.csv", "time,VehSpd [m/s],Veh Acc,brake\n0,1,2,0\n1,1,2,0\n");
    }

    @Test
    void completesTheColumnsOfALogAndOfATable() {
        assertThat(editor.labels(START + "bra|\n}")).containsExactly("brake");
        assertThat(editor.labels(START + "speed = |\n}")).containsExactly("column");
        assertThat(editor.labels(START + "speed = column \"Veh|\n}")).containsExactlyInAnyOrder("VehSpd", "Veh Acc");
        assertThat(editor.complete(START + "speed = column \"VehS|\"\n}"))
                .extracting(Completion::detail)
                .containsExactly("column VehSpd, m/s");
        assertThat(editor.labels(START + "brake\n}\ntest T on Recorded { expect always bra| }"))
                .contains("brake");
        assertThat(editor.labels(
                        EditorFixture.SYSTEM + "test T on Engine { drive demand from \"drive.csv\" column \"b|\" }"))
                .contains("brake");
    }

    @Test
    void completesDistributions() {
        assertThat(editor.labels(EditorFixture.SYSTEM + "const k = 1\ntest T on Engine { sample k from | }"))
                .contains("normal", "uniform");
    }
}
