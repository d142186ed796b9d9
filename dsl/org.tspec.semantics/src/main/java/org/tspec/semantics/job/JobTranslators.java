package org.tspec.semantics.job;

import org.tspec.model.Job;
import org.tspec.semantics.common.LanguageFeatures;

/** Finds the {@link JobTranslator} of a job. */
public final class JobTranslators {
    private JobTranslators() {}

    /** The result may be given this job alone. */
    @SuppressWarnings("unchecked")
    public static JobTranslator<Job> of(Job job) {
        return (JobTranslator<Job>) LanguageFeatures.all().stream()
                .filter(feature -> feature instanceof JobTranslator<?> translator
                        && translator.declarationType().isInstance(job))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "no JobTranslator is registered for " + job.eClass().getName()));
    }
}
