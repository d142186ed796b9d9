package org.tspec.core.trace;

import java.util.Map;

/**
 * A recorded log on a grid.
 *
 * @param trace NaN in a gap
 * @param doubts for a signal of which the grid does not show all, a sentence that says so
 */
public record SampledLog(Trace trace, Map<String, String> doubts) {}
