package org.tspec.semantics.job;

import java.util.List;
import java.util.ServiceLoader;
import org.tspec.model.Job;

/** The installed {@link JobTranslator}s. */
public final class JobTranslators {
    private static final List<JobTranslator<?>> ALL =
            ServiceLoader.load(JobTranslator.class, JobTranslator.class.getClassLoader()).stream()
                    .<JobTranslator<?>>map(ServiceLoader.Provider::get)
                    .toList();

    private JobTranslators() {}

    public static List<JobTranslator<?>> all() {
        return ALL;
    }

    /** The result may be given this job alone. */
    @SuppressWarnings("unchecked")
    public static JobTranslator<Job> of(Job job) {
        return (JobTranslator<Job>) ALL.stream()
                .filter(translator -> translator.declarationType().isInstance(job))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "no JobTranslator is registered for " + job.eClass().getName()));
    }
}
