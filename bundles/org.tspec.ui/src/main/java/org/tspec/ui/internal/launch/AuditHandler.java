package org.tspec.ui.internal.launch;

import java.util.List;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.ui.handlers.HandlerUtil;
import org.jspecify.annotations.Nullable;
import org.tspec.ui.internal.ChosenFile;
import org.tspec.ui.internal.Form;
import org.tspec.ui.internal.WorkspacePaths;

/** Audits the FMU that is selected or open; if there is none, one that the user chooses. */
public final class AuditHandler extends AbstractHandler {
    @Override
    public @Nullable Object execute(ExecutionEvent event) {
        ChosenFile.of(event, file -> WorkspacePaths.hasExtension(file, ".fmu"))
                .or(() -> Form.chooseFile(HandlerUtil.getActiveShell(event), "Audit FMU", "*.fmu"))
                .ifPresent(fmu -> Launches.run(fmu, List.of()));
        return null;
    }
}
