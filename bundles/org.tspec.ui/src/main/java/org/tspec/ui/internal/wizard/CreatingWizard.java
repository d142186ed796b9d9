package org.tspec.ui.internal.wizard;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.wizard.Wizard;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.wizards.newresource.BasicNewResourceWizard;
import org.tspec.core.diagnostic.Hints;
import org.tspec.ui.internal.TSpecPlugin;
import org.tspec.ui.internal.WorkspacePaths;

/** A wizard that makes files in the background, and then opens one. */
abstract class CreatingWizard extends Wizard {
    /** Makes the files, and returns the one to open, if any. */
    interface Creation {
        Optional<Path> run(IProgressMonitor monitor) throws CoreException, IOException, InterruptedException;
    }

    CreatingWizard(String title) {
        setWindowTitle(title);
        setNeedsProgressMonitor(true);
    }

    /** Returns whether it succeeded. If not, the user has been told why, and the wizard stays open. */
    final boolean create(Creation creation) {
        var created = new AtomicReference<Optional<Path>>(Optional.empty());
        try {
            getContainer().run(true, true, monitor -> {
                try {
                    created.set(creation.run(monitor));
                } catch (CoreException | IOException failure) {
                    throw new InvocationTargetException(failure);
                }
            });
        } catch (InvocationTargetException failure) {
            TSpecPlugin.tell(
                    failure.getCause() instanceof IOException cause
                            ? Hints.cause(cause)
                            : failure.getTargetException().getMessage());
            return false;
        } catch (InterruptedException _) {
            return false;
        }
        Objects.requireNonNull(created.get()).ifPresent(file -> {
            WorkspacePaths.fileAt(file)
                    .ifPresent(resource -> BasicNewResourceWizard.selectAndReveal(
                            resource, PlatformUI.getWorkbench().getActiveWorkbenchWindow()));
            open(file);
        });
        return true;
    }

    /** Shows the user what was made. */
    void open(Path file) {
        WorkspacePaths.open(file);
    }
}
