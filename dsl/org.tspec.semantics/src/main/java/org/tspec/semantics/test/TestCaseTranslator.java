package org.tspec.semantics.test;

import java.util.AbstractList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.expression.Expr;
import org.tspec.expression.monitor.Requirement;
import org.tspec.model.Constant;
import org.tspec.model.Port;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.Test;
import org.tspec.semantics.common.Bindings;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.expression.Values;
import org.tspec.semantics.job.Drives;
import org.tspec.semantics.job.Requirements;
import org.tspec.semantics.system.SystemTranslator;
import org.tspec.semantics.system.Systems;
import org.tspec.semantics.table.Baselines;
import org.tspec.semantics.table.OutputsUnder;
import org.tspec.semantics.table.SignalTable;
import org.tspec.test.CasePlan;
import org.tspec.test.TestPlan;

/** The cases of a test. Each is translated when it is asked for. Not for several threads. */
public final class TestCaseTranslator extends AbstractList<CasePlan> {
    private final Test test;
    private final long seed;
    private final List<Sweeps.Axis> axes;

    /** Constants change slowest, as they may change the system, and new workers are then needed. */
    private final List<Sweeps.Axis> order;

    private @Nullable Shared shared;

    /** What the cases with the same constants have in common. */
    private record Shared(
            Map<Constant, Map<String, TypedValue>> constants,
            long durationNanos,
            Map<String, Expr> drives,
            List<Requirement> requirements,
            List<SystemDeclaration> peers,
            List<CasePlan.AuxiliaryOutput> auxiliary) {}

    private TestCaseTranslator(Test test, long seed) {
        this.test = test;
        this.seed = seed;
        axes = Sweeps.axes(test);
        order = axes.stream()
                .sorted(Comparator.comparing(axis -> axis.sweep().getConstant() == null))
                .toList();
    }

    public static TestPlan plan(Test test, long seed) {
        return new TestPlan(
                test.getName(), new TestCaseTranslator(test, seed), Requirements.declaredOn(test.getSystem()));
    }

    @Override
    public int size() {
        return Sweeps.count(axes);
    }

    @Override
    public CasePlan get(int index) {
        Sweeps.Choice choice = Sweeps.choice(order, Objects.checkIndex(index, size()));
        return Bindings.with(choice.constants(), () -> translate(choice));
    }

    private CasePlan translate(Sweeps.Choice choice) {
        if (shared == null || !shared.constants().equals(choice.constants())) {
            shared = new Shared(
                    choice.constants(),
                    Values.durationNanos(test),
                    Drives.of(test),
                    Requirements.of(test, ExpressionContext.TEST_EXPECTATION),
                    Baselines.peers(test),
                    OutputsUnder.in(test).stream()
                            .map(use ->
                                    new CasePlan.AuxiliaryOutput(use.signal(), use.output(), use.table(), use.drives()))
                            .toList());
        }
        Shared common = shared;
        Grid grid = Grid.covering(common.durationNanos(), Systems.step(test.getSystem()));
        return new CasePlan(
                axes.isEmpty() ? test.getName() : choice.name(axes),
                new CasePlan.Setup(
                        SystemTranslator.of(test, test.getSystem(), choice.variables(), seed),
                        common.durationNanos(),
                        common.drives()),
                common.peers().stream()
                        .map(peer -> peer(peer, choice, grid.nanosAt(grid.rows() - 1), common.drives()))
                        .toList(),
                common.requirements(),
                common.auxiliary());
    }

    private CasePlan.Peer peer(SystemDeclaration peer, Sweeps.Choice choice, long endNanos, Map<String, Expr> drives) {
        StepSize step = Systems.step(peer);
        return new CasePlan.Peer(
                peer.getName(),
                new CasePlan.Setup(
                        SystemTranslator.of(test, peer, choice.variables(), seed),
                        step.nanosAt(step.firstRow(endNanos)),
                        drives),
                Blocks.all(peer, Port.class)
                        .filter(SignalTable::isDiscrete)
                        .map(Port::getName)
                        .collect(Collectors.toSet()));
    }
}
