package org.tspec.ui.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jface.wizard.WizardDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.junit.jupiter.api.Test;

class ExportTest extends WorkbenchTest {
    @Test
    void theWizardExportsTheChosenCampaignOfTheSpecInTheEditor() throws Exception {
        WorkbenchActions.open(WorkbenchActions.write(project, "release.tspec", """
                import "engine.tspec"
                const limit = 9000
                test Calm on Engine { duration 1 s  expect always speed < limit }
                test Other on Engine { duration 1 s  expect always speed > 0 }
                campaign Nightly { include Calm, Other }
                campaign Supplier { include Calm }
                """));
        Ui.inDialog("Export", () -> Ui.menu("File", "Export..."), dialog -> {
            chooseWizard(dialog);
            var wizard = (WizardDialog) dialog.getData();
            var page = (Composite) wizard.getCurrentPage().getControl();
            Combo campaigns = Ui.all(page, Combo.class).getFirst();
            assertArrayEquals(new String[] {"Nightly", "Supplier"}, campaigns.getItems());
            campaigns.select(1);

            Text constants = Ui.all(page, Text.class).getLast();
            constants.setText("limit");
            assertEquals("Write the constant 'limit' as NAME = VALUE.", wizard.getErrorMessage());
            assertFalse(wizard.getCurrentPage().isPageComplete());
            constants.setText("limit = 8765");
            Ui.all(page, Button.class).forEach(box -> box.setSelection(false));
            Ui.press(dialog, "Finish");
        });
        assertTrue(project.getFile("tspec-export/Supplier/README.html").exists());
        assertContains(project.getFile("tspec-export/Supplier/manifest.json").readString(), "8765");
        try (Stream<Path> files =
                Files.walk(project.getFolder("tspec-export").getLocation().toPath())) {
            List<String> fmus = files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".fmu"))
                    .toList();
            assertEquals(1, fmus.size(), fmus::toString);
            assertContains(fmus.getFirst(), "Calm");
        }
    }

    private static void chooseWizard(Shell dialog) throws Exception {
        Tree wizards = Ui.all(dialog, Tree.class).getFirst();
        TreeItem category = Arrays.stream(wizards.getItems())
                .filter(row -> row.getText().equals("TSpec"))
                .findFirst()
                .orElseThrow();
        var event = new Event();
        event.item = category;
        wizards.notifyListeners(SWT.Expand, event);
        category.setExpanded(true);
        assertEquals("FMU Test Campaign", category.getItem(0).getText());
        wizards.setSelection(category.getItem(0));
        wizards.notifyListeners(SWT.Selection, new Event());
        Ui.press(dialog, "Next >");
    }
}
