package org.tspec.core.job;

import org.tspec.core.diagnostic.SourcePosition;

/**
 * A job that a run is about to execute.
 *
 * @param kind the keyword that declared it
 */
public record PlannedJob(String name, String kind, SourcePosition position) {}
