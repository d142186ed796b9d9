package org.tspec.ui.internal.wizard;

import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.ui.IExportWizard;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PlatformUI;
import org.tspec.ui.internal.BundledCommand;
import org.tspec.ui.internal.TSpecPlugin;
import org.tspec.ui.internal.WorkspacePaths;
import org.tspec.ui.internal.editor.SpecEditor;
import org.tspec.ui.internal.view.ResultCommands;

/** File > Export > FMU Test Campaign, which is {@code tspec export}. */
public final class ExportWizard extends CreatingWizard implements IExportWizard {
    private final ExportPage page = new ExportPage();
    private boolean opensPage;

    public ExportWizard() {
        super("Export FMU Test Campaign");
        addPage(page);
    }

    @Override
    public void init(IWorkbench workbench, IStructuredSelection selection) {
        IWorkbenchPage parts = workbench.getActiveWorkbenchWindow().getActivePage();
        WorkspacePaths.pathOf(selection)
                .filter(WorkspacePaths::isSpec)
                .or(() -> parts != null && parts.getActiveEditor() instanceof SpecEditor editor
                        ? WorkspacePaths.pathOf(editor.getEditorInput())
                        : Optional.empty())
                .ifPresent(page::startFrom);
    }

    @Override
    public boolean performFinish() {
        // The engine reads the files, and not the editors.
        if (!PlatformUI.getWorkbench().saveAllEditors(true)) {
            return false;
        }
        ExportPage.Request request;
        try {
            request = page.request();
        } catch (CoreException failure) {
            TSpecPlugin.tell(failure.getMessage());
            return false;
        }
        opensPage = request.opensPage();
        return create(monitor -> {
            monitor.beginTask("Running the jobs, and writing their tests", IProgressMonitor.UNKNOWN);
            try {
                BundledCommand.call(request.folder(), request.arguments(), monitor);
            } finally {
                WorkspacePaths.refresh(request.out());
            }
            return Optional.of(request.out().resolve("README.html"));
        });
    }

    @Override
    void open(Path readme) {
        if (opensPage) {
            ResultCommands.openReport(readme);
        }
    }
}
