package org.tspec.ui.internal.launch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.stream.Streams;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.tspec.core.diagnostic.Hints;
import org.tspec.ide.SpecFormatter;
import org.tspec.ui.internal.RunFlags;
import org.tspec.ui.internal.TSpecPlugin;
import org.tspec.ui.internal.WorkspacePaths;

/**
 * What a launch configuration stores, as the user typed it.
 *
 * @param specs a spec, a folder of them, or an FMU to audit: its path in the workspace, or else in the file system
 * @param jobs empty for all
 * @param out relative to the folder of the specs; empty for a folder under {@code tspec-out} there
 */
record LaunchSettings(String specs, List<String> jobs, RunFlags flags, String out, boolean resume) {
    static final String TYPE = "org.tspec.ui.launch";

    private static final String KEY = "org.tspec.ui.";
    private static final int FORMAT = 1;
    private static final String OUTPUT_FOLDERS = "tspec-out";

    /** The default settings for a spec or a folder. */
    static LaunchSettings of(Path specs, List<String> jobs) {
        return new LaunchSettings(WorkspacePaths.spell(specs), jobs, new RunFlags("1", "", List.of()), "", false);
    }

    LaunchSettings withSpecs(String other) {
        return new LaunchSettings(other, jobs, flags, out, resume);
    }

    /** One from a later release is not. */
    static boolean isReadable(ILaunchConfiguration configuration) throws CoreException {
        return configuration.getAttribute(KEY + "format", FORMAT) <= FORMAT;
    }

    static LaunchSettings read(ILaunchConfiguration configuration) throws CoreException {
        if (!isReadable(configuration)) {
            throw TSpecPlugin.failure(
                    "'" + configuration.getName() + "' was saved by a later TSpec; update the plug-in.");
        }
        return new LaunchSettings(
                configuration.getAttribute(KEY + "specs", ""),
                configuration.getAttribute(KEY + "jobs", List.of()),
                new RunFlags(
                        configuration.getAttribute(KEY + "seed", "1"),
                        configuration.getAttribute(KEY + "workers", ""),
                        configuration.getAttribute(KEY + "constants", List.of())),
                configuration.getAttribute(KEY + "out", ""),
                configuration.getAttribute(KEY + "resume", false));
    }

    void write(ILaunchConfigurationWorkingCopy configuration) {
        configuration.setAttribute(KEY + "format", FORMAT);
        configuration.setAttribute(KEY + "specs", specs);
        configuration.setAttribute(KEY + "jobs", jobs);
        configuration.setAttribute(KEY + "seed", flags.seed());
        configuration.setAttribute(KEY + "workers", flags.workers());
        configuration.setAttribute(KEY + "constants", flags.constants());
        configuration.setAttribute(KEY + "out", out);
        configuration.setAttribute(KEY + "resume", resume);
        configuration.setMappedResources(WorkspacePaths.resourceNamed(specs)
                .map(mapped -> new IResource[] {mapped})
                .orElse(null));
    }

    private Path target() throws CoreException {
        Path target = WorkspacePaths.resolve(specs);
        if (!target.isAbsolute() || !Files.exists(target)) {
            throw TSpecPlugin.failure(
                    specs.isEmpty()
                            ? "Choose a spec or a folder."
                            : "'" + specs + "' does not exist; choose another spec or folder.");
        }
        return target;
    }

    /** The folder of the specs. */
    Path folder() throws CoreException {
        Path target = target();
        return Files.isDirectory(target) ? target : Objects.requireNonNull(target.getParent());
    }

    boolean isAudit() throws CoreException {
        return WorkspacePaths.hasExtension(target(), ".fmu") && !Files.isDirectory(target());
    }

    /** The spec; or those in the folder and below, in the order of their paths, but none that an audit has written. */
    List<Path> files() throws CoreException {
        Path target = target();
        if (!Files.isDirectory(target)) {
            return isAudit() ? List.of() : List.of(target);
        }
        List<Path> files;
        try {
            // The workspace may not have seen a new spec yet, and a run without it could look green.
            files = SpecFormatter.specsIn(target).stream()
                    .filter(file ->
                            Streams.of(target.relativize(file)).noneMatch(part -> part.endsWith(OUTPUT_FOLDERS)))
                    .toList();
        } catch (IOException failure) {
            throw TSpecPlugin.failure("'" + specs + "' cannot be listed: " + Hints.cause(failure));
        }
        if (files.isEmpty()) {
            throw TSpecPlugin.failure("'" + specs + "' holds no .tspec file; choose another folder.");
        }
        return files;
    }

    /** By default each configuration has a folder of its own, so that running one job keeps the results of the others. */
    Path outputFolder(String configurationName) throws CoreException {
        return folder().resolve(WorkspacePaths.parse(
                        out.isEmpty() ? OUTPUT_FOLDERS + "/" + WorkspacePaths.fileNameFor(configurationName) : out))
                .normalize();
    }

    /** The arguments of the {@code tspec} command. Throws if a setting is wrong. */
    List<String> arguments(String configurationName) throws CoreException {
        var arguments =
                new ArrayList<>(List.of(isAudit() ? "audit" : "run", "--out=" + outputFolder(configurationName)));
        arguments.addAll(flags.arguments(isAudit() ? "--start-value" : "--set"));
        if (resume) {
            arguments.add("--resume");
        }
        if (isAudit()) {
            arguments.add(target().toString());
        } else {
            jobs.forEach(job -> arguments.add("--only=" + job));
            files().forEach(file -> arguments.add(file.toString()));
        }
        return arguments;
    }
}
