package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.tspec.core.job.JobContext;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Expr;
import org.tspec.falsify.FalsifyPlan;
import org.tspec.falsify.SearchVariable;
import org.tspec.test.CasePlan;
import org.tspec.test.CaseRun;
import org.tspec.test.CaseSimulator;
import org.tspec.test.InputSignals;
import org.tspec.test.TestCase;
import org.tspec.test.TestCases;

/**
 * Simulates points one at a time, as far as its caller can tell. Spare workers simulate the points that are likely to be
 * asked for next, and what is never asked for is dropped. So all cores work, and their number changes no result.
 */
final class PointSimulator {
    /** The values of the traces that are in memory before their turn: 400 MB. */
    private static final long MOST_SAMPLES = 50_000_000;

    private static final long BATCHES_IN_ADVANCE = 8;

    private final FalsifyPlan plan;
    private final TestCases cases;
    private final CaseSimulator simulator = new CaseSimulator();
    private final RunJournal journal;
    private final InputSpace space;
    /** With the declared value of each parameter. */
    private final CasePlan first;

    private final int width;
    private final long mostAhead;
    private final Map<UUID, CaseRun> ahead = new HashMap<>();

    PointSimulator(FalsifyPlan plan, SimulatorFactory simulators, JobContext context) {
        this.plan = plan;
        first = plan.cases().apply(Map.of());
        boolean same = plan.variations().stream().allMatch(SearchVariable.Input.class::isInstance);
        cases = new TestCases(same ? 1 : Integer.MAX_VALUE, simulators);
        Ports ports = first.setup().system().ports();
        space = new InputSpace(
                plan.variations(), ports, Grid.covering(first.setup().durationNanos(), ports.step()));
        journal = new RunJournal(context);
        width = Math.max(
                context.parallelism(), cases.bind(first).setup().simulator().width());
        mostAhead = MOST_SAMPLES / Math.max(1, first.samples());
    }

    InputSpace space() {
        return space;
    }

    /** A run as all are, but for what varies. */
    CasePlan typical() {
        return first;
    }

    /** Why the system cannot be given the inputs that do not vary, if it cannot. */
    Optional<String> unusable() {
        return InputSignals.unusable(
                first.setup().system().ports(), inputsOf(new double[space.cube().dimensions()]));
    }

    private Trace inputsOf(double[] point) {
        CasePlan.Setup setup = driven(first.setup(), space.drives(point));
        return InputSignals.of(setup.system().ports(), setup.durationNanos(), setup.drives());
    }

    Set<String> caveats() {
        return simulator.caveats();
    }

    /** How many points are worth simulating long before their turn. They leave room for those that are due. */
    long mostInAdvance() {
        return Math.min(BATCHES_IN_ADVANCE * width, mostAhead / 2);
    }

    /** Drops the points that are simulated and not asked for yet. */
    void forgetWaiting() {
        ahead.clear();
    }

    /** {@code likelyNext} is asked only if there are spare workers, and read only as far as needed. */
    EvaluatedPoint evaluate(double[] point, Supplier<Stream<double[]>> likelyNext) {
        UUID identity = space.identity(point);
        if (!ahead.containsKey(identity)) {
            var batch = new LinkedHashMap<UUID, double[]>(Map.of(identity, point));
            long size = Math.min(width, mostAhead - ahead.size());
            if (size > 1 && !journal.has(identity)) {
                for (var others = likelyNext.get().iterator(); batch.size() < size && others.hasNext(); ) {
                    double[] other = others.next();
                    UUID its = space.identity(other);
                    if (!ahead.containsKey(its)) {
                        batch.putIfAbsent(its, other);
                    }
                }
            }
            simulate(batch);
        }
        return EvaluatedPoint.of(point, space.parameters(point), Objects.requireNonNull(ahead.remove(identity)));
    }

    private void simulate(Map<UUID, double[]> batch) {
        var fresh = new LinkedHashMap<UUID, TestCase>();
        batch.forEach((identity, point) -> {
            TestCase testCase;
            try {
                Map<String, Double> parameters = space.parameters(point);
                testCase = cases.bind(
                        driven(parameters.isEmpty() ? first : plan.cases().apply(parameters), point));
            } catch (FalsifyPlan.InvalidValuesException invalid) {
                Trace inputs = inputsOf(point);
                var failure = new Outcome.Aborted(String.valueOf(invalid.getMessage()), Outcome.Cause.FAILED);
                ahead.put(identity, new CaseRun(cases.bind(first), inputs, inputs, failure));
                return;
            }
            journal.recall(identity, testCase)
                    .ifPresentOrElse(run -> ahead.put(identity, run), () -> fresh.put(identity, testCase));
        });
        if (!fresh.isEmpty()) {
            ahead.putAll(
                    journal.noting(List.copyOf(fresh.keySet()), () -> simulator.run(new ArrayList<>(fresh.values()))));
        }
    }

    private CasePlan driven(CasePlan given, double[] point) {
        Map<String, Expr> varied = space.drives(point);
        List<CasePlan.Peer> peers = given.peers().stream()
                .map(peer -> new CasePlan.Peer(peer.name(), driven(peer.setup(), varied), peer.discrete()))
                .toList();
        return new CasePlan(
                given.name(),
                driven(given.setup(), varied),
                peers,
                given.requirements(),
                given.auxiliary(),
                given.derived());
    }

    private static CasePlan.Setup driven(CasePlan.Setup setup, Map<String, Expr> varied) {
        var drives = new HashMap<>(setup.drives());
        drives.putAll(varied);
        return new CasePlan.Setup(setup.system(), setup.durationNanos(), drives, setup.sequence());
    }
}
