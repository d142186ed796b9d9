package org.tspec.semantics.job;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.cosim.SystemModel;
import org.tspec.expression.Equation;
import org.tspec.expression.monitor.Requirement;
import org.tspec.model.Constant;
import org.tspec.model.Port;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.model.VariableReference;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Environment;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.system.SignalRules;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.semantics.system.SystemTranslator;
import org.tspec.semantics.table.BaselineLookup;
import org.tspec.semantics.table.OutputUnder;
import org.tspec.semantics.table.SignalTable;
import org.tspec.test.CasePlan;

/** Translates one run of a job, for some values of its constants and variables. Not for several threads. */
public final class CaseTranslator {
    private final SystemJob job;
    private final long seed;
    private @Nullable Shared shared;

    /** What the cases with the same constants have in common. */
    private record Shared(
            Map<Constant, Map<String, TypedValue>> constants,
            CasePlan.Setup setup,
            List<Equation> derived,
            List<Requirement> requirements,
            List<SystemDeclaration> peers,
            List<CasePlan.AuxiliaryOutput> auxiliary) {}

    public CaseTranslator(SystemJob job, long seed) {
        this.job = job;
        this.seed = seed;
    }

    /** The values override all others. */
    public CasePlan translate(
            String name,
            Map<Constant, Map<String, TypedValue>> constants,
            Map<VariableReference, TypedValue> variables) {
        return Environment.with(constants, () -> plan(name, constants, variables));
    }

    private CasePlan plan(
            String name,
            Map<Constant, Map<String, TypedValue>> constants,
            Map<VariableReference, TypedValue> variables) {
        SystemModel system = SystemTranslator.of(job, job.getSystem(), variables, seed);
        if (shared == null || !shared.constants().equals(constants)) {
            List<CasePlan.AuxiliaryOutput> auxiliary = OutputUnder.in(job).stream()
                    .map(use -> new CasePlan.AuxiliaryOutput(use.signal(), use.output(), use.table(), use.drives()))
                    .toList();
            shared = new Shared(
                    constants,
                    RunTranslator.setup(job, system),
                    SignalRules.equations(job),
                    RunTranslator.requirements(job),
                    BaselineLookup.peers(job),
                    auxiliary);
        }
        Shared common = shared;
        long durationNanos = common.setup().durationNanos();
        Grid grid = Grid.covering(durationNanos, SystemLookup.step(job.getSystem()));
        return new CasePlan(
                name,
                common.setup().on(system, durationNanos),
                common.peers().stream()
                        .map(peer -> peer(peer, variables, grid.nanosAt(grid.rows() - 1), common.setup()))
                        .toList(),
                common.requirements(),
                common.auxiliary(),
                common.derived());
    }

    private CasePlan.Peer peer(
            SystemDeclaration peer, Map<VariableReference, TypedValue> variables, long endNanos, CasePlan.Setup own) {
        StepSize step = SystemLookup.step(peer);
        SystemModel system = SystemTranslator.of(job, peer, variables, seed);
        Set<String> discrete = Body.all(peer, Port.class)
                .filter(SignalTable::isDiscrete)
                .map(Port::getName)
                .collect(Collectors.toSet());
        CasePlan.Setup setup = own.on(system, step.nanosAt(step.firstRow(endNanos)));
        return new CasePlan.Peer(peer.getName(), setup, discrete);
    }
}
