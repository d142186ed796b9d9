package org.tspec.ui.internal.wizard;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.jface.wizard.WizardDialog;
import org.eclipse.jface.wizard.WizardPage;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.INewWizard;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.handlers.HandlerUtil;
import org.jspecify.annotations.Nullable;
import org.tspec.ui.internal.BundledCommand;
import org.tspec.ui.internal.Forms;
import org.tspec.ui.internal.WorkspacePaths;
import org.tspec.ui.internal.problems.SpecNature;

/** Writes a first spec beside an FMU with {@code tspec init}. An FMU from elsewhere is copied into a project first. */
public final class NewSpecWizard extends CreatingWizard implements INewWizard {
    private final Page page = new Page();

    public NewSpecWizard() {
        super("New Spec from FMU");
        addPage(page);
    }

    /** Opens the wizard for an FMU. */
    public static void open(Shell shell, Path fmu) {
        var wizard = new NewSpecWizard();
        wizard.page.startFrom(fmu);
        new WizardDialog(shell, wizard).open();
    }

    @Override
    public void init(IWorkbench workbench, IStructuredSelection selection) {
        WorkspacePaths.pathOf(selection).ifPresent(page::startFrom);
    }

    @Override
    public boolean performFinish() {
        Path fmu = Path.of(page.fmu);
        IContainer target = Objects.requireNonNull(page.container());
        Path folder = WorkspacePaths.pathOf(target).orElseThrow();
        Path placed = folder.resolve(fmu.getFileName());
        return create(monitor -> {
            monitor.beginTask("Trying the FMU", IProgressMonitor.UNKNOWN);
            try {
                if (!Files.exists(placed)) {
                    Files.copy(fmu, placed);
                }
                BundledCommand.call(folder, List.of("init", placed.toString()), monitor);
            } finally {
                target.refreshLocal(IResource.DEPTH_ONE, null);
            }
            SpecNature.addTo(target.getProject());
            return Optional.of(specOf(placed));
        });
    }

    private static Path specOf(Path fmu) {
        return fmu.resolveSibling(String.valueOf(fmu.getFileName()).replaceFirst("(?i)\\.fmu$", ".tspec"));
    }

    /** New Spec from FMU, in the Co-Simulation menu and on an FMU. */
    public static final class Command extends AbstractHandler {
        @Override
        public @Nullable Object execute(ExecutionEvent event) {
            var wizard = new NewSpecWizard();
            WorkspacePaths.pathOf(HandlerUtil.getCurrentSelection(event))
                    .or(() -> WorkspacePaths.pathOf(HandlerUtil.getActiveEditorInput(event)))
                    .ifPresent(wizard.page::startFrom);
            new WizardDialog(HandlerUtil.getActiveShell(event), wizard).open();
            return null;
        }
    }

    /** The FMU and the folder. */
    private static final class Page extends WizardPage {
        private String fmu = "";
        private String folder = "";

        Page() {
            super("fmu");
            setTitle("Spec from FMU");
            setDescription("TSpec tries the FMU, and writes a spec beside it that runs as it is.");
        }

        /** Takes its defaults from an FMU, another file or a folder. */
        void startFrom(Path selected) {
            fmu = WorkspacePaths.hasExtension(selected, ".fmu") ? selected.toString() : "";
            folder = WorkspacePaths.resourceAt(selected)
                    .map(resource -> resource instanceof IFile ? resource.getParent() : resource)
                    .map(resource -> resource.getFullPath().toString())
                    .orElse("");
        }

        @Override
        public void createControl(Composite parent) {
            Composite form = Forms.form(parent, 3);
            Text fmuField = Forms.field(form, "F&MU:", fmu);
            Forms.button(
                    form,
                    "&Browse...",
                    () -> Forms.chooseFile(getShell(), "FMU", "*.fmu")
                            .ifPresent(file -> fmuField.setText(file.toString())));
            Text folderField = Forms.field(form, "&Into folder:", folder);
            Forms.button(
                    form,
                    "B&rowse...",
                    () -> Forms.chooseResource(getShell(), "Folder", _ -> false)
                            .ifPresent(chosen ->
                                    folderField.setText(chosen.getFullPath().toString())));
            Stream.of(fmuField, folderField)
                    .forEach(field -> field.addModifyListener(_ -> {
                        fmu = fmuField.getText().strip();
                        folder = folderField.getText().strip();
                        validate();
                    }));
            setControl(form);
            validate();
        }

        @Nullable
        IContainer container() {
            return ResourcesPlugin.getWorkspace().getRoot().findMember(folder) instanceof IContainer found
                            && found.getType() != IResource.ROOT
                            && found.isAccessible()
                    ? found
                    : null;
        }

        private void validate() {
            Optional<String> problem;
            try {
                problem = problem();
            } catch (IOException | InvalidPathException failure) {
                problem = Optional.of("The FMU cannot be read: " + failure.getMessage());
            }
            setErrorMessage(fmu.isEmpty() ? null : problem.orElse(null));
            setPageComplete(problem.isEmpty());
        }

        private Optional<String> problem() throws IOException {
            Path source = Path.of(fmu);
            if (!Files.isRegularFile(source) || !WorkspacePaths.hasExtension(source, ".fmu")) {
                return Optional.of("Choose a file whose name ends in .fmu.");
            }
            Path placed = Optional.ofNullable(container())
                    .flatMap(WorkspacePaths::pathOf)
                    .map(path -> path.resolve(source.getFileName()))
                    .orElse(null);
            if (placed == null) {
                return Optional.of("Choose a folder of a project. File > New > TSpec Project makes a project.");
            }
            if (Files.exists(specOf(placed))) {
                return Optional.of(specOf(placed).getFileName()
                        + " exists there, and will not be overwritten. Choose another folder.");
            }
            return Files.exists(placed) && Files.mismatch(source, placed) >= 0
                    ? Optional.of("Another " + placed.getFileName()
                            + " exists there, and will not be overwritten. Choose another folder.")
                    : Optional.empty();
        }
    }
}
