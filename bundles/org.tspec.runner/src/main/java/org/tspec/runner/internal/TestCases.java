package org.tspec.runner.internal;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tspec.assess.Requirement;
import org.tspec.assess.TestCase;
import org.tspec.core.expression.Expr;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.cosim.SystemModel;
import org.tspec.dsl.internal.semantics.Baselines;
import org.tspec.dsl.internal.semantics.Bindings;
import org.tspec.dsl.internal.semantics.Blocks;
import org.tspec.dsl.internal.semantics.Place;
import org.tspec.dsl.internal.semantics.Recording;
import org.tspec.dsl.internal.semantics.Sweeps;
import org.tspec.dsl.internal.semantics.Systems;
import org.tspec.dsl.internal.semantics.Typed;
import org.tspec.dsl.internal.semantics.Values;
import org.tspec.model.Constant;
import org.tspec.model.Port;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.Test;

/** Translates the cases of a test, one at a time. */
final class TestCases {
    private final Test test;
    private final Function<SystemModel, Simulator> simulators;
    private final long seed;
    private final List<Sweeps.Axis> axes;

    /** Constants change slowest, as they may change the system, and new workers are then needed. */
    private final List<Sweeps.Axis> order;

    private final Map<SystemDeclaration, Variants> variants = new HashMap<>();
    private @Nullable Shared shared;

    /** What the cases with the same constants have in common. */
    private record Shared(
            Map<Constant, Map<String, Typed>> constants,
            long durationNanos,
            Map<String, Expr> drives,
            List<Requirement> requirements,
            List<SystemDeclaration> peers) {}

    TestCases(Test test, Function<SystemModel, Simulator> simulators, long seed) {
        this.test = test;
        this.simulators = simulators;
        this.seed = seed;
        axes = Sweeps.axes(test);
        order = axes.stream()
                .sorted(Comparator.comparing(axis -> axis.sweep().getConstant() == null))
                .toList();
    }

    int count() {
        return Sweeps.count(axes);
    }

    TestCase at(int index) {
        Sweeps.Choice choice = Sweeps.choice(order, index);
        return Bindings.with(choice.constants(), () -> translate(choice));
    }

    /** The numbers that the spec gives variables in a case, by {@code instance.variable}. */
    Map<String, Double> valuesAt(int index) {
        return Variants.numbers(systemAt(index));
    }

    /** The system as a case sets it up. */
    SystemModel systemAt(int index) {
        Sweeps.Choice choice = Sweeps.choice(order, index);
        return Bindings.with(choice.constants(), () -> SystemTranslation.of(test, test.getSystem(), choice, seed));
    }

    private TestCase translate(Sweeps.Choice choice) {
        if (shared == null || !shared.constants().equals(choice.constants())) {
            shared = new Shared(
                    choice.constants(),
                    Values.durationNanos(test),
                    Drives.of(test),
                    Requirements.of(test, Place.TEST_EXPECTATION),
                    Baselines.peers(test));
        }
        Shared common = shared;
        Grid grid = Grid.covering(common.durationNanos(), Systems.step(test.getSystem()));
        return new TestCase(
                axes.isEmpty() ? test.getName() : choice.name(axes),
                Companions.add(setup(test.getSystem(), choice, common.durationNanos(), common.drives()), test),
                common.peers().stream()
                        .map(peer -> peer(peer, choice, grid.nanosAt(grid.rows() - 1), common.drives()))
                        .toList(),
                common.requirements());
    }

    private TestCase.Peer peer(SystemDeclaration peer, Sweeps.Choice choice, long endNanos, Map<String, Expr> drives) {
        StepSize step = Systems.step(peer);
        return new TestCase.Peer(
                peer.getName(),
                setup(peer, choice, step.nanosAt(step.firstRow(endNanos)), drives),
                Blocks.all(peer, Port.class)
                        .filter(Recording::isDiscrete)
                        .map(Port::getName)
                        .collect(Collectors.toSet()));
    }

    private TestCase.Setup setup(
            SystemDeclaration system, Sweeps.Choice choice, long durationNanos, Map<String, Expr> drives) {
        return variants.computeIfAbsent(system, _ -> new Variants(simulators, count() > 1))
                .setup(SystemTranslation.of(test, system, choice, seed), durationNanos, drives);
    }
}
