package org.tspec.core.job;

import java.util.function.LongSupplier;

/**
 * What a job gets from the run that it is part of.
 *
 * @param seed the source of all the job's randomness
 * @param parallelism how many cores the job may keep busy; results must not depend on it
 * @param nanoClock wall time from an arbitrary origin; only for a time limit that the user has set
 */
public record JobContext(
        long seed, int parallelism, Progress progress, TraceStore traces, Journal journal, LongSupplier nanoClock) {}
