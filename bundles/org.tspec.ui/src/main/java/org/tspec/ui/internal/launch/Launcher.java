package org.tspec.ui.internal.launch;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.model.LaunchConfigurationDelegate;
import org.eclipse.ui.PlatformUI;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.ui.internal.BundledCommand;
import org.tspec.ui.internal.TSpecPlugin;
import org.tspec.ui.internal.results.RunHistory;
import org.tspec.ui.internal.results.RunRecord;
import org.tspec.ui.internal.results.RunState;
import org.tspec.ui.internal.view.ResultsView;

/** Starts the engine for a launch configuration. */
public final class Launcher extends LaunchConfigurationDelegate {
    @Override
    public void launch(
            ILaunchConfiguration configuration, String mode, ILaunch launch, @Nullable IProgressMonitor monitor)
            throws CoreException {
        LaunchSettings settings = LaunchSettings.read(configuration);
        var arguments = new ArrayList<>(settings.arguments(configuration.getName()));
        Path events;
        try {
            events = Files.createTempFile("tspec-", ".events");
        } catch (IOException failure) {
            throw TSpecPlugin.failure("No temporary file can be made: " + Hints.cause(failure));
        }
        arguments.add("--events=" + events);
        launch.setAttribute(DebugPlugin.ATTR_CONSOLE_ENCODING, StandardCharsets.UTF_8.name());
        // The Console would show progress, which goes to standard error, in the colour of errors.
        Process process = BundledCommand.start(settings.folder(), arguments);
        var run = new RunRecord(configuration.getName(), launch, RunState.STARTING);
        RunHistory.add(run);
        new RunFollower(run, new EngineProcess(launch, process), events).schedule();
        TSpecPlugin.later(ResultsView::reveal);
    }

    /** The engine reads the files, and not the editors. */
    @Override
    protected boolean saveBeforeLaunch(
            ILaunchConfiguration configuration, String mode, @Nullable IProgressMonitor monitor) {
        return PlatformUI.getWorkbench().getDisplay().syncCall(EditedInputs::save);
    }

    /** The engine checks the specs itself. */
    @Override
    public boolean buildForLaunch(ILaunchConfiguration configuration, String mode, @Nullable IProgressMonitor monitor) {
        return false;
    }
}
