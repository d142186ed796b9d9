package org.tspec.ui.internal.launch;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.handlers.HandlerUtil;
import org.jspecify.annotations.Nullable;
import org.tspec.ui.internal.BundledCommand;
import org.tspec.ui.internal.ChosenFile;
import org.tspec.ui.internal.TSpecPlugin;
import org.tspec.ui.internal.WorkspacePaths;
import org.tspec.ui.internal.editor.SpecEditor;

/** {@code tspec record}, for the test under the cursor, or else for the spec that is selected or open. */
public final class RecordHandler extends AbstractHandler {
    private static final String TITLE = "Record Baseline";
    private static final int MISSING_ONLY = 0;
    private static final int ALSO_RECORDED = 1;

    @Override
    public @Nullable Object execute(ExecutionEvent event) {
        Path spec = ChosenFile.of(event, WorkspacePaths::isSpec).orElse(null);
        if (spec == null) {
            TSpecPlugin.tell("There is nothing to record. Open or select a spec that has a test with 'matches'.");
            return null;
        }
        Optional<String> test =
                HandlerUtil.getActivePart(event) instanceof SpecEditor editor ? editor.jobAtCursor() : Optional.empty();
        String question =
                "This simulates " + test.map(name -> "the test " + name).orElse("the tests of " + spec.getFileName())
                        + ", and writes the tables that are named after 'matches'.\n\n"
                        + "Replace the baselines that were recorded earlier, too? A table that you wrote or changed is never replaced.";
        int answer = MessageDialog.open(
                MessageDialog.QUESTION,
                HandlerUtil.getActiveShell(event),
                TITLE,
                TSpecPlugin.literal(question),
                SWT.NONE,
                "Record &Missing Only",
                "&Replace",
                "Cancel");
        if ((answer == MISSING_ONLY || answer == ALSO_RECORDED) && EditedInputs.save()) {
            var arguments = new ArrayList<>(List.of("record", spec.toString()));
            test.ifPresent(name -> arguments.add("--only=" + name));
            if (answer == ALSO_RECORDED) {
                arguments.add("--update");
            }
            Path folder = Objects.requireNonNull(spec.getParent());
            Job.create("Recording baselines", (ICoreRunnable)
                            monitor -> TSpecPlugin.attempt(() -> record(folder, arguments, monitor)))
                    .schedule();
        }
        return null;
    }

    private static void record(Path folder, List<String> arguments, IProgressMonitor monitor)
            throws CoreException, InterruptedException {
        try {
            String printed = BundledCommand.call(folder, arguments, monitor).replace(folder + File.separator, "");
            TSpecPlugin.later(() -> MessageDialog.openInformation(
                    PlatformUI.getWorkbench().getModalDialogShellProvider().getShell(),
                    TITLE,
                    TSpecPlugin.literal(printed)));
        } finally {
            WorkspacePaths.refresh(folder);
        }
    }
}
