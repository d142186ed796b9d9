package org.tspec.ui.internal.editor;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.ltk.core.refactoring.Change;
import org.eclipse.ltk.core.refactoring.CompositeChange;
import org.eclipse.ltk.core.refactoring.Refactoring;
import org.eclipse.ltk.core.refactoring.RefactoringStatus;
import org.eclipse.ltk.ui.refactoring.RefactoringWizard;
import org.eclipse.ltk.ui.refactoring.RefactoringWizardOpenOperation;
import org.eclipse.ltk.ui.refactoring.UserInputWizardPage;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.tspec.core.diagnostic.InputException;
import org.tspec.ide.SourceEdit;
import org.tspec.ide.Span;
import org.tspec.ide.SpecText;
import org.tspec.ui.internal.Forms;
import org.tspec.ui.internal.TSpecPlugin;
import org.tspec.ui.internal.WorkbenchSpecs;

/** Asks for a new name, with a preview of the changes; Edit > Undo takes them back. */
final class RenameWizard extends RefactoringWizard {
    private static final String TITLE = "Rename";

    private final Renaming renaming;

    RenameWizard(SpecText text, Span name) {
        this(new Renaming(text, name));
    }

    private RenameWizard(Renaming renaming) {
        super(renaming, DIALOG_BASED_USER_INTERFACE);
        this.renaming = renaming;
        setDefaultPageTitle(TITLE);
    }

    void open(Shell shell) {
        try {
            new RefactoringWizardOpenOperation(this).run(shell, TITLE);
        } catch (InterruptedException _) {
            // This is how the operation says that the user cancelled it.
        }
    }

    @Override
    protected void addUserInputPages() {
        addPage(new UserInputWizardPage("name") {
            @Override
            public void createControl(Composite parent) {
                Composite form = Forms.form(parent, 2);
                String old = renaming.newName;
                Text name = Forms.field(form, "New na&me:", old);
                name.selectAll();
                name.addModifyListener(_ -> {
                    renaming.newName = name.getText().strip();
                    setPageComplete(!renaming.newName.isEmpty() && !renaming.newName.equals(old));
                });
                setPageComplete(false);
                setControl(form);
            }
        });
    }

    /** The changes, which the language services find and vet. */
    private static final class Renaming extends Refactoring {
        private final SpecText text;
        private final Span name;
        private String newName;
        private Map<Path, List<SourceEdit>> edits = Map.of();

        Renaming(SpecText text, Span name) {
            this.text = text;
            this.name = name;
            newName = text.text().substring(name.offset(), name.end());
        }

        @Override
        public String getName() {
            return TITLE;
        }

        @Override
        public RefactoringStatus checkInitialConditions(IProgressMonitor monitor) {
            return new RefactoringStatus();
        }

        @Override
        public RefactoringStatus checkFinalConditions(IProgressMonitor monitor) {
            try {
                edits = WorkbenchSpecs.services().rename(text, name.offset(), newName);
                createChange(monitor);
                return new RefactoringStatus();
            } catch (InputException failure) {
                return RefactoringStatus.createFatalErrorStatus(TSpecPlugin.sentence(failure.diagnostic()));
            } catch (CoreException failure) {
                return RefactoringStatus.createFatalErrorStatus(failure.getMessage());
            }
        }

        @Override
        public Change createChange(IProgressMonitor monitor) throws CoreException {
            var all = new CompositeChange(TITLE);
            for (Map.Entry<Path, List<SourceEdit>> file : edits.entrySet()) {
                all.add(WorkbenchSpecs.change(file.getKey(), file.getValue()));
            }
            return all;
        }
    }
}
