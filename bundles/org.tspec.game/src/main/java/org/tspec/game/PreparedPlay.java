package org.tspec.game;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Trace;
import org.tspec.expression.monitor.Requirement;

/**
 * One case of a play, ready to be simulated and judged by whoever holds the system.
 *
 * @param name that of the case in the job's results
 * @param inputs a column for each input of the system; those that the agent drives are at rest
 * @param game whose rules tell a broken assumption from testers that were late
 * @param laps the goals of the policy that the system must be seen to reach; 1 for a game that ends
 */
public record PreparedPlay(
        String name, Trace inputs, PolicyAgent agent, Game game, int laps, List<Requirement> requirements) {
    public PreparedPlay {
        requirements = List.copyOf(requirements);
    }

    /**
     * The cases of a play.
     *
     * @param refusal why there is none: the merge is impossible, or its game cannot be solved
     */
    public record Staging(
            List<PreparedPlay> plays, @Nullable String refusal) {
        public Staging {
            plays = List.copyOf(plays);
        }
    }
}
