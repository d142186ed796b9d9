package org.tspec.test;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.core.simulation.SystemDefinition;
import org.tspec.expression.Expr;

/**
 * Finds a simulator for each variant of one system. Consecutive variants that differ only in the numbers which their
 * FMUs start with share one, and so its workers.
 */
final class SimulatorCache {
    private final SimulatorFactory simulators;
    private final boolean several;
    private @Nullable SystemDefinition simulated;
    private @Nullable Simulator simulator;

    /** {@code several} tells whether there will be more than one variant. */
    SimulatorCache(SimulatorFactory simulators, boolean several) {
        this.simulators = simulators;
        this.several = several;
    }

    TestCase.Setup setup(CasePlan.Setup plan) {
        SystemDefinition variant = plan.system();
        if (simulator == null || simulated == null || !simulated.hasSameStructure(variant)) {
            simulator = simulators.simulator(variant);
            simulated = variant;
        }
        var inputs = new HashMap<>(plan.drives());
        variant.ports()
                .inputs()
                .forEach(input -> inputs.putIfAbsent(input.name(), new Expr.Literal(input.restValue())));
        // Every case sets the same variables, so that none can inherit a value from the one before.
        return new TestCase.Setup(
                simulator, several ? variant.startValues() : Map.of(), plan.durationNanos(), inputs, plan.sequence());
    }
}
