package org.tspec.ui.internal.launch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.tspec.core.diagnostic.Hints;
import org.tspec.dsl.ide.SpecFormatter;
import org.tspec.ui.internal.Places;
import org.tspec.ui.internal.TSpecPlugin;

/**
 * What a launch configuration stores, as the user typed it.
 *
 * @param specs a spec or a folder of them: its path in the workspace, or else in the file system
 * @param jobs empty for all
 * @param workers empty for one per core
 * @param constants each as {@code NAME=VALUE}
 * @param out relative to the folder of the specs; empty for a folder under {@code tspec-out} there
 */
record LaunchSettings(
        String specs,
        List<String> jobs,
        String seed,
        String workers,
        List<String> constants,
        String out,
        boolean resume) {
    static final String TYPE = "org.tspec.ui.launch";

    private static final String KEY = "org.tspec.ui.";
    private static final int FORMAT = 1;
    private static final int MOST_WORKERS = 1024;

    /** The default settings for a spec or a folder. */
    static LaunchSettings of(Path specs, List<String> jobs) {
        String stored = Places.resourceAt(specs)
                .map(resource -> resource.getFullPath().toString())
                .orElse(specs.toString());
        return new LaunchSettings(stored, jobs, "1", "", List.of(), "", false);
    }

    static LaunchSettings read(ILaunchConfiguration configuration) throws CoreException {
        if (configuration.getAttribute(KEY + "format", FORMAT) > FORMAT) {
            throw TSpecPlugin.failure(
                    "'" + configuration.getName() + "' was saved by a later TSpec; update the plug-in.");
        }
        return new LaunchSettings(
                configuration.getAttribute(KEY + "specs", ""),
                configuration.getAttribute(KEY + "jobs", List.of()),
                configuration.getAttribute(KEY + "seed", "1"),
                configuration.getAttribute(KEY + "workers", ""),
                configuration.getAttribute(KEY + "constants", List.of()),
                configuration.getAttribute(KEY + "out", ""),
                configuration.getAttribute(KEY + "resume", false));
    }

    void write(ILaunchConfigurationWorkingCopy configuration) {
        configuration.setAttribute(KEY + "format", FORMAT);
        configuration.setAttribute(KEY + "specs", specs);
        configuration.setAttribute(KEY + "jobs", jobs);
        configuration.setAttribute(KEY + "seed", seed);
        configuration.setAttribute(KEY + "workers", workers);
        configuration.setAttribute(KEY + "constants", constants);
        configuration.setAttribute(KEY + "out", out);
        configuration.setAttribute(KEY + "resume", resume);
        configuration.setMappedResources(
                resource().map(mapped -> new IResource[] {mapped}).orElse(null));
    }

    private Optional<IResource> resource() {
        return Optional.ofNullable(ResourcesPlugin.getWorkspace().getRoot().findMember(specs))
                .filter(found -> found.getType() != IResource.ROOT);
    }

    private Path target() throws CoreException {
        Path target = resource().flatMap(Places::pathOf).orElse(path(specs));
        if (!target.isAbsolute() || !Files.exists(target)) {
            throw TSpecPlugin.failure(
                    specs.isEmpty()
                            ? "Choose a spec or a folder."
                            : "'" + specs + "' does not exist; choose another spec or folder.");
        }
        return target;
    }

    private static Path path(String text) throws CoreException {
        try {
            return Path.of(text);
        } catch (InvalidPathException failure) {
            throw TSpecPlugin.failure("'" + text + "' is no path: " + failure.getReason());
        }
    }

    /** The folder of the specs. */
    Path folder() throws CoreException {
        Path target = target();
        return Files.isDirectory(target) ? target : Objects.requireNonNull(target.getParent());
    }

    /** The spec; or those in the folder and below, in the order of their paths. */
    List<Path> files() throws CoreException {
        Path target = target();
        if (!Files.isDirectory(target)) {
            return List.of(target);
        }
        List<Path> files;
        try {
            // The workspace may not have seen a new spec yet, and a run without it could look green.
            files = SpecFormatter.specsIn(target);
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
        return folder().resolve(path(
                        out.isEmpty() ? "tspec-out/" + configurationName.replaceAll("[^\\p{L}\\p{N}_.-]", "_") : out))
                .normalize();
    }

    /** The arguments of the {@code tspec} command. Throws if a setting is wrong. */
    List<String> arguments(String configurationName) throws CoreException {
        var arguments = new ArrayList<>(
                List.of("run", "--out=" + outputFolder(configurationName), "--seed=" + number("The seed", seed)));
        if (!workers.isEmpty()) {
            long count = number("The number of workers", workers);
            if (count < 1 || count > MOST_WORKERS) {
                throw TSpecPlugin.failure("The number of workers must be from 1 to " + MOST_WORKERS + ", or empty.");
            }
            arguments.add("--jobs=" + count);
        }
        if (resume) {
            arguments.add("--resume");
        }
        jobs.forEach(job -> arguments.add("--only=" + job));
        for (String constant : constants) {
            int equals = constant.indexOf('=');
            if (equals < 1) {
                throw TSpecPlugin.failure("Write the constant '" + constant + "' as NAME = VALUE.");
            }
            arguments.add("--set=" + constant.substring(0, equals).strip() + "="
                    + constant.substring(equals + 1).strip());
        }
        files().forEach(file -> arguments.add(file.toString()));
        return arguments;
    }

    private static long number(String what, String text) throws CoreException {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException _) {
            throw TSpecPlugin.failure(what + " must be a whole number.");
        }
    }
}
