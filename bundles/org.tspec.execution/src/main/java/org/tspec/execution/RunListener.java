package org.tspec.execution;

import java.nio.file.Path;
import java.util.List;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.job.Progress;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.RunResult;

/** Follows a run. All calls come on the thread that started it. */
@FunctionalInterface
public interface RunListener {
    /** A problem with the input. After an error nothing is run. */
    void diagnosed(Diagnostic diagnostic);

    /** The jobs about to run, in order. Until the results are published, the paths of traces start at {@code traces}. */
    default void planned(List<PlannedJob> jobs, Path traces) {}

    /** A job begins, and will report to what is returned. */
    default Progress started(String jobName) {
        return (_, _, _) -> {};
    }

    default void finished(JobResult result) {}

    /** The result files are in place. */
    default void published(RunResult result, Path report) {}
}
