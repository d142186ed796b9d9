package org.tspec.core.job;

/** What a job is asked to do, as data that knows nothing of the spec's syntax. Each {@code JobKind} has its own. */
public interface JobPlan {}
