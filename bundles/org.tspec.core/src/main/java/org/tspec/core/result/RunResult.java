package org.tspec.core.result;

import java.util.List;

/** All that one command found, with the jobs in the order in which they ran. */
public record RunResult(long seed, List<JobResult> jobs) {
    public RunResult {
        jobs = List.copyOf(jobs);
    }

    public Verdict verdict() {
        return Verdict.worst(jobs.stream().map(job -> job.findings().verdict()));
    }
}
