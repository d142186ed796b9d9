package org.tspec.ui.internal.launch;

import java.nio.file.Files;
import java.util.List;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.debug.ui.ILaunchShortcut;
import org.eclipse.jface.viewers.ISelection;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.handlers.HandlerUtil;
import org.jspecify.annotations.Nullable;
import org.tspec.ui.internal.TSpecPlugin;
import org.tspec.ui.internal.WorkspacePaths;
import org.tspec.ui.internal.editor.EditorCommands;
import org.tspec.ui.internal.editor.SpecEditor;

/** Run As > TSpec. In an editor it runs the job under the cursor, or the whole spec if the cursor is in none. */
public final class LaunchShortcut implements ILaunchShortcut {
    @Override
    public void launch(ISelection selection, String mode) {
        WorkspacePaths.pathOf(selection).ifPresent(specs -> Launches.run(specs, List.of()));
    }

    @Override
    public void launch(IEditorPart part, String mode) {
        if (part instanceof SpecEditor editor) {
            Launches.run(
                    editor.text().file(),
                    EditorCommands.jobAtCursor(editor).stream().toList());
        }
    }

    /** Co-Simulation > Run Spec: the selected spec or folder, else the spec in the editor. */
    public static final class RunSpec extends AbstractHandler {
        @Override
        public @Nullable Object execute(ExecutionEvent event) {
            WorkspacePaths.pathOf(HandlerUtil.getCurrentSelection(event))
                    .filter(path -> WorkspacePaths.isSpec(path) || Files.isDirectory(path))
                    .or(() -> WorkspacePaths.pathOf(HandlerUtil.getActiveEditorInput(event))
                            .filter(WorkspacePaths::isSpec))
                    .ifPresentOrElse(
                            specs -> Launches.run(specs, List.of()),
                            () -> TSpecPlugin.tell(
                                    "There is nothing to run. Open a .tspec file, or select one or its folder."));
            return null;
        }
    }

    /** Co-Simulation > Run Job under Cursor. */
    public static final class RunJob extends AbstractHandler {
        @Override
        public @Nullable Object execute(ExecutionEvent event) {
            if (HandlerUtil.getActiveEditor(event) instanceof SpecEditor editor) {
                EditorCommands.jobAtCursor(editor)
                        .ifPresentOrElse(
                                job -> Launches.run(editor.text().file(), List.of(job)),
                                () -> TSpecPlugin.tell(
                                        "The cursor is in no job. Put it in a test or a search, for example."));
            }
            return null;
        }
    }
}
