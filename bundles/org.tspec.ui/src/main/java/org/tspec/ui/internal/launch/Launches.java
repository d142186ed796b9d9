package org.tspec.ui.internal.launch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationType;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.tspec.ui.internal.TSpecPlugin;

/** Finds or makes the launch configuration for what the user chose, and launches it. */
public final class Launches {
    private static final String RERUN = "-rerun";

    private Launches() {}

    /** Runs a spec or a folder; only the given jobs, unless there are none. An FMU is audited. */
    public static void run(Path specs, List<String> jobs) {
        TSpecPlugin.attempt(() -> DebugUITools.launch(configurationFor(specs, jobs), ILaunchManager.RUN_MODE));
    }

    private static ILaunchConfiguration configurationFor(Path specs, List<String> jobs) throws CoreException {
        LaunchSettings wanted = LaunchSettings.of(specs, jobs);
        wanted.files();
        List<ILaunchConfiguration> known = readable();
        // A copy that the user made and changed has a longer name than the original.
        known.sort(Comparator.comparing(
                ILaunchConfiguration::getName,
                Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder())));
        for (ILaunchConfiguration configuration : known) {
            LaunchSettings settings = LaunchSettings.read(configuration);
            if (settings.specs().equals(wanted.specs()) && settings.jobs().equals(jobs)) {
                return configuration;
            }
        }
        String name = jobs.isEmpty() ? nameFor(String.valueOf(specs.getFileName())) : jobs.getFirst();
        ILaunchConfigurationWorkingCopy configuration = type().newInstance(null, unused(name));
        wanted.write(configuration);
        return configuration.doSave();
    }

    /** Launches a run again. If jobs are given, only they run, into a folder beside the first run's. */
    public static void rerun(ILaunch launch, List<String> jobs) {
        TSpecPlugin.attempt(() -> {
            ILaunchConfiguration original = launch.getLaunchConfiguration();
            if (original == null) {
                throw TSpecPlugin.failure("The launch configuration of this run was deleted; use Run As > TSpec.");
            }
            DebugUITools.launch(jobs.isEmpty() ? original : narrowed(original, jobs), ILaunchManager.RUN_MODE);
        });
    }

    private static ILaunchConfiguration narrowed(ILaunchConfiguration original, List<String> jobs)
            throws CoreException {
        LaunchSettings settings = LaunchSettings.read(original);
        boolean again = original.isWorkingCopy() && original.getName().endsWith(RERUN);
        ILaunchConfigurationWorkingCopy copy = original.copy(original.getName() + (again ? "" : RERUN));
        String out = settings.outputFolder(original.getName()) + (again ? "" : RERUN);
        new LaunchSettings(settings.specs(), jobs, settings.flags(), out, false).write(copy);
        copy.setAttribute(IDebugUIConstants.ATTR_PRIVATE, true);
        return copy;
    }

    /** Leaves out those of a later release. */
    static List<ILaunchConfiguration> readable() throws CoreException {
        var readable = new ArrayList<ILaunchConfiguration>();
        for (ILaunchConfiguration configuration : manager().getLaunchConfigurations(type())) {
            if (LaunchSettings.isReadable(configuration)) {
                readable.add(configuration);
            }
        }
        return readable;
    }

    /** What the configuration for a whole spec, a folder or an FMU is called. */
    static String nameFor(String fileName) {
        return fileName.replaceFirst("(?<=.)\\.tspec$", "").replaceFirst("(?i)\\.fmu$", "-audit");
    }

    /** The name, with a number if a configuration has it already. */
    static String unused(String name) {
        return manager().generateLaunchConfigurationName(name);
    }

    private static ILaunchManager manager() {
        return DebugPlugin.getDefault().getLaunchManager();
    }

    private static ILaunchConfigurationType type() {
        return manager().getLaunchConfigurationType(LaunchSettings.TYPE);
    }
}
