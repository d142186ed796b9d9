package org.tspec.runner;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What to run, and how.
 *
 * @param only the names of the jobs to run; empty for all
 * @param workers how many simulations may run at once
 * @param overrides values for constants, spelt as in a spec
 * @param temp where temporary files go
 * @param resume whether to go on from the checkpoint in {@code out}, if there is one
 */
public record RunRequest(
        List<Path> files,
        List<String> only,
        Path out,
        int workers,
        long seed,
        Map<String, String> overrides,
        Path temp,
        boolean resume) {
    /** A run from the start. */
    public RunRequest(List<Path> files, List<String> only, Path out, int workers, long seed, Map<String, String> overrides, Path temp) {
        this(files, only, out, workers, seed, overrides, temp, false);
    }
}
