package org.tspec.core.result;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * All that one command found, with the jobs in the order in which they ran.
 *
 * @param overrides the values that were given for constants, spelt as in a spec, and sorted by name
 */
public record RunResult(long seed, List<JobResult> jobs, Map<String, String> overrides, Provenance provenance) {
    public RunResult {
        jobs = List.copyOf(jobs);
        overrides = Collections.unmodifiableMap(new TreeMap<>(overrides));
    }

    public Verdict verdict() {
        return Verdict.worst(jobs.stream().map(job -> job.findings().verdict()));
    }
}
