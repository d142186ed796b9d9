package org.tspec.core.result;

import java.util.List;
import java.util.Map;

/**
 * What a job demands, so that a comparison can tell an easier test from a better model. Each text ends with the
 * constants and the tables that it reads, as in "always y < limit (limit = 5)".
 *
 * @param conditions its duration, drives, faults, ranges and options, sorted
 * @param expectations the formula of each, by its name
 */
public record JobDefinition(List<String> conditions, Map<String, String> expectations) {}
