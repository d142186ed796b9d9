package org.tspec.runner.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tspec.assess.TestCase;
import org.tspec.core.expression.Expr;
import org.tspec.core.simulation.Simulator;
import org.tspec.cosim.StartValue;
import org.tspec.cosim.SystemModel;
import org.tspec.fmi.coupling.Endpoint;

/**
 * Finds a simulator for each variant of one system. Consecutive variants that differ only in the numbers which their
 * FMUs start with share one, and so its workers.
 */
final class Variants {
    private final Function<SystemModel, Simulator> simulators;
    private final boolean several;
    private List<Object> structure = List.of();
    private @Nullable Simulator simulator;

    /** {@code several} tells whether there will be more than one. */
    Variants(Function<SystemModel, Simulator> simulators, boolean several) {
        this.simulators = simulators;
        this.several = several;
    }

    TestCase.Setup setup(SystemModel variant, long durationNanos, Map<String, Expr> drives) {
        if (simulator == null || !structure.equals(structureOf(variant))) {
            simulator = simulators.apply(variant);
            structure = structureOf(variant);
        }
        // Every case sets the same variables, so that none can inherit a value from the one before.
        Map<String, Double> parameters = several ? numbers(variant) : Map.of();
        var inputs = new HashMap<>(drives);
        variant.ports()
                .inputs()
                .forEach(input -> inputs.putIfAbsent(input.name(), new Expr.Literal(input.restValue())));
        return new TestCase.Setup(simulator, parameters, durationNanos, inputs);
    }

    /** The numbers that a system's FMUs start with, by {@code instance.variable}. */
    static Map<String, Double> numbers(SystemModel variant) {
        var numbers = new HashMap<String, Double>();
        for (SystemModel.Instance instance : variant.instances()) {
            for (StartValue start : instance.startValues()) {
                if (start instanceof StartValue.Numeric(var variable, double value)) {
                    numbers.put(new Endpoint(instance.name(), variable).name(), value);
                }
            }
        }
        return numbers;
    }

    /** All that a case can change and a stimulus cannot. */
    private static List<Object> structureOf(SystemModel variant) {
        List<StartValue> texts = variant.instances().stream()
                .flatMap(instance -> instance.startValues().stream())
                .filter(StartValue.Text.class::isInstance)
                .toList();
        return List.of(variant.ports().step(), variant.timeoutNanos(), variant.coupling(), texts);
    }
}
