package org.tspec.ui.tests;

import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.core.runtime.ILog;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.PlatformUI;

/**
 * Runs an example in a workbench that TSpec was installed into, writes the verdicts to the file that the property
 * {@code tspec.verdicts} names, and closes the workbench. It does nothing without that property, and needs no JUnit.
 */
public final class InstalledRun implements IStartup {
    @Override
    public void earlyStartup() {
        String verdicts = System.getProperty("tspec.verdicts");
        if (verdicts != null) {
            Display.getDefault().asyncExec(() -> run(Path.of(verdicts)));
        }
    }

    private static void run(Path verdicts) {
        try {
            WorkbenchActions.open(WorkbenchActions.newEngineProject("installed").getFile("overspeed.tspec"));
            Ui.menu("Co-Simulation", "Run Spec");
            Files.write(verdicts, WorkbenchActions.awaitRun("overspeed", "finished"));
        } catch (Exception | AssertionError failure) {
            ILog.of(InstalledRun.class).error("the example did not run", failure);
        } finally {
            PlatformUI.getWorkbench().close();
        }
    }
}
