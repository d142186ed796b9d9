package org.tspec.core.job;

import java.util.concurrent.CancellationException;
import org.tspec.core.result.Findings;

/** One thing to run, complete with its simulator and settings. */
public interface Job {
    /**
     * Runs to the end. A failed requirement or a crashed simulation is a finding, not an exception.
     *
     * @throws CancellationException if the run is cancelled meanwhile, unless the job returns what it has found so
     *     far, as an error
     */
    Findings run(JobContext context);
}
