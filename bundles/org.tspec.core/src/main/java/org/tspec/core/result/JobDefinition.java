package org.tspec.core.result;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How hard a job tests, so that a comparison can tell an easier test from a better model.
 *
 * @param duration in seconds; null if the job states none
 * @param conditions its drives, faults, ranges and options, each with the constants and the tables that it reads; sorted
 * @param expectations the constants and the tables that each reads, by its name; without those that read none
 */
public record JobDefinition(@Nullable Double duration, List<String> conditions, Map<String, String> expectations) {}
