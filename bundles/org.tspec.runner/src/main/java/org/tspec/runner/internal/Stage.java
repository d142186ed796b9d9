package org.tspec.runner.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.Simulator;
import org.tspec.cosim.SystemModel;
import org.tspec.cosim.WorkerPool;
import org.tspec.model.Job;

/**
 * The run that a job is translated for.
 *
 * @param finished what the jobs before it found
 * @param traces the folder to which the paths of saved traces are relative while the run lasts
 * @param only as {@code --only} gave them, and {@code overrides} as {@code --set} did
 */
public record Stage(
        WorkerPool workers,
        long seed,
        Map<Job, Findings> finished,
        Path traces,
        List<String> only,
        Map<String, String> overrides) {
    /** For a job that reads no trace back. */
    public Stage(WorkerPool workers, long seed) {
        this(workers, seed, Map.of(), Path.of(""), List.of(), Map.of());
    }

    /** A new simulator on the run's workers. */
    Simulator simulator(SystemModel system) {
        try {
            return workers.simulator(system);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
