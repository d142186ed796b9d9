package org.tspec.ui.internal.launch;

import java.util.List;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.debug.ui.ILaunchShortcut;
import org.eclipse.jface.viewers.ISelection;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.handlers.HandlerUtil;
import org.jspecify.annotations.Nullable;
import org.tspec.ui.internal.ChosenFile;
import org.tspec.ui.internal.TSpecPlugin;
import org.tspec.ui.internal.WorkspacePaths;
import org.tspec.ui.internal.editor.SpecEditor;

/**
 * Run As > TSpec, and the commands that run a spec or a job. In an editor, Run As takes the job under the cursor, or
 * the whole spec if the cursor is in none.
 */
public final class LaunchShortcut extends AbstractHandler implements ILaunchShortcut {
    @Override
    public void launch(ISelection selection, String mode) {
        WorkspacePaths.pathOf(selection).ifPresent(specs -> Launches.run(specs, List.of()));
    }

    @Override
    public void launch(IEditorPart part, String mode) {
        if (part instanceof SpecEditor editor) {
            Launches.run(editor.text().file(), editor.jobAtCursor().stream().toList());
        }
    }

    @Override
    public @Nullable Object execute(ExecutionEvent event) {
        if (event.getCommand().getId().equals("org.tspec.ui.runSpec")) {
            ChosenFile.of(event, WorkspacePaths::isRunnable)
                    .ifPresentOrElse(
                            specs -> Launches.run(specs, List.of()),
                            () -> TSpecPlugin.tell(
                                    "There is nothing to run. Open a .tspec file, or select one or its folder."));
        } else if (HandlerUtil.getActiveEditor(event) instanceof SpecEditor editor) {
            editor.jobAtCursor()
                    .ifPresentOrElse(
                            job -> Launches.run(editor.text().file(), List.of(job)),
                            () -> TSpecPlugin.tell(
                                    "The cursor is in no job. Put it in a test or a search, for example."));
        }
        return null;
    }
}
