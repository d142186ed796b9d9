package org.tspec.game;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.tspec.core.simulation.Agent;
import org.tspec.core.trace.Grid;
import org.tspec.expression.Expr;
import org.tspec.expression.GameSignals;
import org.tspec.game.internal.PlayMonitor;

/**
 * Couples a policy to a simulated system. Its expressions read outputs, the time, and the variables by {@link GameSignals}.
 *
 * @param tickRows the rows from one round to the next
 * @param drives by input; each is computed at every tick, and held until the next
 */
public record PolicyAgent(Policy policy, int tickRows, List<Observation> observations, List<Drive> drives)
        implements Agent {
    /**
     * How the variable at an index is read from the system.
     *
     * @param ofSubject false if only the testers' moves change it, so that it shows whether they have arrived
     */
    public record Observation(int variable, Expr value, boolean ofSubject) implements Serializable {}

    /** The value of an input. */
    public record Drive(String input, Expr value) implements Serializable {}

    @Override
    public IntConsumer start(Grid grid, Map<String, double[]> signals) {
        return new PlayMonitor(this, grid, signals, (_, _) -> {})::react;
    }
}
