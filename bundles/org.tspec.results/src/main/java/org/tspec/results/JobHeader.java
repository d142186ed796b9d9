package org.tspec.results;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.Findings;
import org.tspec.core.result.JobDefinition;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.SignalDescription;
import org.tspec.core.result.Verdict;

/**
 * The fields that every job has in results.json. Its details follow them.
 *
 * @param kind the keyword that declared it
 * @param file the name of its spec, without a folder
 * @param line from 1
 * @param tags null if it has none
 * @param definition null in results of TSpec 0.1
 * @param signals null if it has no system
 */
public record JobHeader(
        String name,
        String kind,
        Verdict verdict,
        @Nullable String message,
        long simulations,
        String file,
        int line,
        @Nullable List<String> tags,
        @Nullable JobDefinition definition,
        @Nullable List<SignalDescription> signals) {
    public static JobHeader of(JobResult job) {
        Findings findings = job.findings();
        return new JobHeader(
                job.name(),
                job.kind(),
                findings.verdict(),
                findings.message(),
                findings.simulations(),
                String.valueOf(job.position().file().getFileName()),
                job.position().line(),
                job.tags().isEmpty() ? null : job.tags(),
                job.definition(),
                job.signals());
    }
}
