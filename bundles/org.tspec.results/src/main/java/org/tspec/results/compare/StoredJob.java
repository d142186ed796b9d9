package org.tspec.results.compare;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.JobDefinition;

/**
 * A job in a results.json.
 *
 * @param kind the keyword that declared it
 * @param definition null in results of TSpec 0.1
 * @param crashes how many simulations of a search failed; likewise {@code findings} are those of a search
 */
record StoredJob(
        ResultPart root, String kind, @Nullable JobDefinition definition, long crashes, List<Finding> findings) {
    /** A kind of failure that a search found. */
    record Finding(String name, RunDifference.State state) {}
}
