package org.tspec.test;

import java.util.HashMap;
import java.util.Map;
import org.tspec.core.simulation.SimulatorFactory;

/** Gives the cases of a plan their simulators. Consecutive cases share one wherever they can. */
public final class TestCases {
    private final int count;
    private final SimulatorFactory simulators;
    private final SimulatorCache own;
    private final Map<String, SimulatorCache> peers = new HashMap<>();

    /** {@code count} is the most different cases that will be bound. */
    public TestCases(int count, SimulatorFactory simulators) {
        this.count = count;
        this.simulators = simulators;
        own = new SimulatorCache(simulators, count > 1);
    }

    public int count() {
        return count;
    }

    /** {@code plan} is one of its own. */
    public TestCase bind(CasePlan plan) {
        return new TestCase(
                plan.name(),
                AuxiliarySimulations.add(own.setup(plan.setup()), plan.auxiliary()),
                plan.peers().stream().map(this::bind).toList(),
                plan.requirements(),
                plan.derived(),
                plan.parameters());
    }

    private TestCase.Peer bind(CasePlan.Peer peer) {
        SimulatorCache cache = peers.computeIfAbsent(peer.name(), _ -> new SimulatorCache(simulators, count > 1));
        return new TestCase.Peer(peer.name(), cache.setup(peer.setup()), peer.discrete());
    }
}
