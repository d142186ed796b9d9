package org.tspec.core.job;

/**
 * What a job gets from the run that it is part of.
 *
 * @param seed the source of all the job's randomness
 * @param parallelism how many cores the job may keep busy; results must not depend on it
 */
public record JobContext(long seed, int parallelism, Progress progress, TraceStore traces) {}
