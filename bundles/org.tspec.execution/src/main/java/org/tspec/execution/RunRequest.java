package org.tspec.execution;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tspec.cosim.Cluster;

/**
 * What to run, and how.
 *
 * @param only the names of the jobs to run; empty for all
 * @param workers how many simulations may run at once; with a cluster, how many cores of this machine a job may keep busy
 * @param overrides values for constants, spelt as in a spec
 * @param temp where temporary files go
 * @param resume whether to go on from the checkpoint in {@code out}, if there is one
 * @param cluster where simulations run; null for this machine
 * @param fmus other versions of the specs' FMUs, each as {@code NEW} or {@code OLD=NEW}
 */
public record RunRequest(
        List<Path> files,
        List<String> only,
        Path out,
        int workers,
        long seed,
        Map<String, String> overrides,
        Path temp,
        boolean resume,
        @Nullable Cluster cluster,
        List<String> fmus) {
    /** A run from the start, on this machine, with the FMUs that the specs name. */
    public static RunRequest local(
            List<Path> files,
            List<String> only,
            Path out,
            int workers,
            long seed,
            Map<String, String> overrides,
            Path temp) {
        return new RunRequest(files, only, out, workers, seed, overrides, temp, false, null, List.of());
    }
}
