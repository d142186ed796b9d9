package org.tspec.results.internal;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.tspec.core.result.RunResult;
import org.tspec.results.RunInputs;

/**
 * The paths in the report's commands. They lead from the output folder, so they stay right when that moves with the specs.
 *
 * @param jobs the spec of each job
 */
public record CommandPaths(List<String> specs, List<String> jobs, List<ReplacedFmu> fmus) {
    /** One {@code --fmu}, whose {@code prefix} is "OLD=" or empty. */
    record ReplacedFmu(String prefix, String file) {}

    public static CommandPaths of(RunResult run, RunInputs inputs, Path folder) {
        return new CommandPaths(
                inputs.specs().stream().map(spec -> from(folder, spec)).toList(),
                run.jobs().stream()
                        .map(job -> from(folder, job.position().file()))
                        .toList(),
                inputs.fmus().stream().map(flag -> replaced(flag, folder)).toList());
    }

    private static ReplacedFmu replaced(String flag, Path folder) {
        int start = new File(flag).exists() ? 0 : flag.indexOf('=') + 1;
        return new ReplacedFmu(flag.substring(0, start), from(folder, Path.of(flag.substring(start))));
    }

    /** No relative path leads to another drive. */
    private static String from(Path folder, Path file) {
        Path start = folder.toAbsolutePath().normalize();
        Path end = file.toAbsolutePath().normalize();
        return (Objects.equals(start.getRoot(), end.getRoot()) ? start.relativize(end) : end)
                .toString()
                .replace(File.separatorChar, '/');
    }
}
