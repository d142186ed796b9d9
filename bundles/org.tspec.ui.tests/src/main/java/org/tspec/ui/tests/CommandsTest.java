package org.tspec.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.model.IProcess;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.jface.text.IDocument;
import org.eclipse.swt.widgets.Label;
import org.eclipse.ui.console.TextConsole;
import org.junit.jupiter.api.Test;

class CommandsTest extends WorkbenchTest {
    @Test
    void anFmuIsAuditedWithoutASpec() throws Exception {
        Ui.choose(Ui.contextMenu(project.getFile("Engine.fmu")), "Audit FMU");

        List<String> rows = WorkbenchActions.awaitRun("Engine-audit", "finished");

        assertTrue(rows.getFirst().startsWith("Health: "), rows::toString);
        assertTrue(project.getFile("tspec-out/Engine-audit/Engine.tspec").exists());
        IProcess engine = List.of(DebugPlugin.getDefault().getLaunchManager().getProcesses())
                .getLast();
        IDocument printed = ((TextConsole) DebugUITools.getConsole(engine)).getDocument();
        Ui.await("the last line", printed::get, text -> text.contains("Report: "));
        assertContains(printed.get(), "%, ");
        assertEquals(1, printed.computePartitioning(0, printed.getLength()).length, "all has the colour of output");
    }

    @Test
    void aBaselineIsRecordedFromTheTextInTheEditor() throws Exception {
        WorkbenchActions.open(WorkbenchActions.write(project, "base.tspec", """
                import "engine.tspec"
                test Other on Engine { duration 1 s  expect "same": speed matches "other.csv" with absolute = 1 }
                test Short on Engine { duration 1 s  expect "same": speed matches "short.csv" with absolute = 1 }
                """));
        WorkbenchActions.retype("Short on Engine { duration 1 s", "Short on Engine { duration 2 s");

        Ui.inDialog(
                "Record Baseline",
                () -> Ui.menu("Co-Simulation", "Record Baseline..."),
                dialog -> Ui.press(dialog, "Record Missing Only"));
        Ui.inDialog("Record Baseline", () -> {}, dialog -> {
            assertContains(
                    Ui.all(dialog, Label.class).stream()
                            .map(Label::getText)
                            .toList()
                            .toString(),
                    "Recorded short.csv from Short: 201 rows");
            Ui.press(dialog, "OK");
        });

        Ui.until("the baseline", project.getFile("short.csv")::exists);
        assertFalse(project.getFile("other.csv").exists());
    }
}
