package org.tspec.ui.internal;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.ui.handlers.HandlerUtil;

/** The file or folder that a command is meant for. */
public final class ChosenFile {
    private ChosenFile() {}

    /** The selected one if it fits, or else that of the active editor if it does. */
    public static Optional<Path> of(ExecutionEvent event, Predicate<Path> fits) {
        return WorkspacePaths.pathOf(HandlerUtil.getCurrentSelection(event))
                .filter(fits)
                .or(() -> WorkspacePaths.pathOf(HandlerUtil.getActiveEditorInput(event))
                        .filter(fits));
    }
}
