package org.tspec.cosim.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Trace;
import org.tspec.cosim.SystemModel;

/**
 * Simulates one system on a crew, and finds the cheapest way to start afresh that repeats exactly.
 *
 * <p>Workers never pass from one system to another. Within a worker, each simulation loads
 * the libraries anew. That is not always enough: a library may refuse to unload, or keep state in the C library or in
 * another. So the first batch of several is followed by a repeat of its first simulation, which had a new process. If
 * the two differ, every simulation gets a new process, and the batch is run again.
 */
public final class PooledSimulator implements Simulator {
    private enum Repeats {
        UNKNOWN,
        AFTER_RELOAD,
        IN_NEW_PROCESS,
        NEVER
    }

    private final SystemModel system;
    private final WorkerPlan plan;
    private final SimulationBackend crew;
    private final SnapshotPolicy shortcut;
    private Repeats repeats = Repeats.UNKNOWN;

    public PooledSimulator(SystemModel system, WorkerPlan plan, SimulationBackend crew) {
        this.system = system;
        this.plan = plan;
        this.crew = crew;
        shortcut = new SnapshotPolicy(system, batch -> crew.run(plan, batch, false));
    }

    @Override
    public Ports ports() {
        return system.ports();
    }

    @Override
    public List<Outcome> simulate(List<Stimulus> stimuli) {
        return simulate(stimuli, 0);
    }

    @Override
    public List<Outcome> simulate(List<Stimulus> stimuli, int sharedRows) {
        List<WorkerRequest> batch = stimuli.stream()
                .map(stimulus -> WorkerRequest.of(stimulus, system))
                .toList();
        if (batch.isEmpty() || !SnapshotPolicy.isWorthIt(batch, sharedRows)) {
            return fromTheStart(batch);
        }
        if (shortcut.isProven()) {
            return shortcut.run(batch, sharedRows);
        }
        List<Outcome> outcomes = fromTheStart(batch);
        if (repeats == Repeats.AFTER_RELOAD) {
            shortcut.prove(batch, outcomes, sharedRows);
        }
        return outcomes;
    }

    @Override
    public int width() {
        return crew.width();
    }

    @Override
    public boolean usesSnapshots() {
        return shortcut.isProven();
    }

    private List<Outcome> fromTheStart(List<WorkerRequest> batch) {
        if (repeats != Repeats.UNKNOWN) {
            return crew.run(plan, batch, repeats == Repeats.IN_NEW_PROCESS);
        }
        crew.dismiss();
        List<Outcome> outcomes = crew.run(plan, batch, false);
        if (batch.size() > 1) {
            repeats = probe(batch, outcomes);
        }
        return repeats == Repeats.IN_NEW_PROCESS ? crew.run(plan, batch, true) : outcomes;
    }

    private Repeats probe(List<WorkerRequest> batch, List<Outcome> outcomes) {
        int witness = IntStream.range(0, batch.size())
                .filter(index -> outcomes.get(index) instanceof Outcome.Completed)
                .findFirst()
                .orElse(-1);
        if (witness < 0) {
            return Repeats.UNKNOWN;
        }
        List<WorkerRequest> again = List.of(batch.get(witness));
        Outcome fresh =
                witness == 0 ? outcomes.getFirst() : crew.run(plan, again, true).getFirst();
        if (isSame(fresh, outcomes.get(witness)) && isSame(fresh, crew.repeat(plan, again.getFirst()))) {
            return Repeats.AFTER_RELOAD;
        }
        return isSame(fresh, crew.run(plan, again, true).getFirst()) ? Repeats.IN_NEW_PROCESS : Repeats.NEVER;
    }

    static boolean isSame(Outcome first, Outcome second) {
        return first instanceof Outcome.Completed(Trace one)
                && second instanceof Outcome.Completed(Trace other)
                && one.names().stream().allMatch(name -> Arrays.equals(one.column(name), other.column(name)));
    }

    @Override
    public Optional<String> caveat() {
        return switch (repeats) {
            case UNKNOWN, AFTER_RELOAD ->
                Optional.of(
                                "an FMU's saved state leaves something out, so earlier simulations may be wrong; run again with snapshots = false")
                        .filter(_ -> shortcut.hasMisled());
            case IN_NEW_PROCESS ->
                Optional.of(
                        "an FMU keeps state from one simulation to the next, so each ran in a new process, which is slow");
            case NEVER ->
                Optional.of(
                        "the system does not repeat: the same input gave different outputs, even in a new process, so findings may be noise; give the model's random sources a fixed seed");
        };
    }
}
