package org.tspec.ui.internal.launch;

import java.util.Arrays;
import org.eclipse.ui.PlatformUI;
import org.tspec.fmutools.LogSummary;
import org.tspec.ui.internal.WorkspacePaths;

/** The specs and tables that have unsaved changes. A run may read any of them, through an import. */
final class EditedInputs {
    private EditedInputs() {}

    /** Saves them without asking, and returns whether all were saved. For the thread of the user interface. */
    static boolean save() {
        return Arrays.stream(PlatformUI.getWorkbench().getWorkbenchWindows())
                .flatMap(window -> Arrays.stream(window.getPages()))
                .flatMap(page -> Arrays.stream(page.getDirtyEditors()))
                .filter(editor -> WorkspacePaths.pathOf(editor.getEditorInput())
                        .filter(file -> WorkspacePaths.isSpec(file) || LogSummary.isLog(file))
                        .isPresent())
                .allMatch(editor -> editor.getSite().getPage().saveEditor(editor, false) && !editor.isDirty());
    }
}
