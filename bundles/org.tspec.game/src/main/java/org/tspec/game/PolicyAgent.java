package org.tspec.game;

import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.tspec.core.simulation.Agent;
import org.tspec.core.trace.Grid;
import org.tspec.expression.GameSignals;
import org.tspec.game.internal.PlayMonitor;

/**
 * Couples a policy to a simulated system. Its expressions read outputs, the time, and the variables by {@link GameSignals}.
 *
 * @param tickRows the time steps from one round to the next
 * @param drives by input; each is computed at every tick, and held until the next
 */
public record PolicyAgent(Policy policy, int tickRows, List<Policy.Observation> observations, List<Policy.Drive> drives)
        implements Agent {

    @Override
    public IntConsumer start(Grid grid, Map<String, double[]> signals) {
        return new PlayMonitor(policy, tickRows, observations, drives, grid, signals, (_, _) -> {})::react;
    }
}
