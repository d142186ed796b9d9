package org.tspec.cosim.internal;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.cosim.SystemModel;

/**
 * Simulates one system on a backend, and finds the cheapest way to start afresh that repeats exactly.
 *
 * <p>Workers never pass from one system to another. Within a worker, each simulation loads
 * the libraries anew. That is not always enough: a library may refuse to unload, or keep state in the C library or in
 * another. So the first batch of several is followed by a repeat of its first simulation, which had a new process. If
 * the two differ, every simulation gets a new process, and the batch is run again.
 */
public final class PooledSimulator implements Simulator {
    private enum Repeatability {
        UNKNOWN,
        AFTER_RELOAD,
        IN_NEW_PROCESS,
        NEVER
    }

    private final SystemModel system;
    private final WorkerPlan plan;
    private final SimulationBackend backend;
    private final SnapshotPolicy snapshots;
    private Repeatability repeatability = Repeatability.UNKNOWN;

    public PooledSimulator(SystemModel system, WorkerPlan plan, SimulationBackend backend) {
        this.system = system;
        this.plan = plan;
        this.backend = backend;
        snapshots = new SnapshotPolicy(system, batch -> backend.run(plan, batch, false));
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
        if (batch.isEmpty() || !SnapshotPolicy.isWorthwhile(batch, sharedRows)) {
            return fromTheStart(batch);
        }
        if (snapshots.isVerified()) {
            return snapshots.run(batch, sharedRows);
        }
        List<Outcome> outcomes = fromTheStart(batch);
        if (repeatability == Repeatability.AFTER_RELOAD) {
            snapshots.verify(batch, outcomes, sharedRows);
        }
        return outcomes;
    }

    @Override
    public int width() {
        return backend.width();
    }

    @Override
    public boolean usesSnapshots() {
        return snapshots.isVerified();
    }

    private List<Outcome> fromTheStart(List<WorkerRequest> batch) {
        if (repeatability != Repeatability.UNKNOWN) {
            return backend.run(plan, batch, repeatability == Repeatability.IN_NEW_PROCESS);
        }
        backend.recycle();
        List<Outcome> outcomes = backend.run(plan, batch, false);
        if (batch.size() > 1) {
            repeatability = probe(batch, outcomes);
        }
        return repeatability == Repeatability.IN_NEW_PROCESS ? backend.run(plan, batch, true) : outcomes;
    }

    private Repeatability probe(List<WorkerRequest> batch, List<Outcome> outcomes) {
        int reference = IntStream.range(0, batch.size())
                .filter(index -> outcomes.get(index) instanceof Outcome.Completed)
                .findFirst()
                .orElse(-1);
        if (reference < 0) {
            return Repeatability.UNKNOWN;
        }
        List<WorkerRequest> again = List.of(batch.get(reference));
        Outcome fresh = reference == 0
                ? outcomes.getFirst()
                : backend.run(plan, again, true).getFirst();
        if (SnapshotPolicy.isSame(fresh, outcomes.get(reference))
                && SnapshotPolicy.isSame(fresh, backend.repeat(plan, again.getFirst()))) {
            return Repeatability.AFTER_RELOAD;
        }
        return SnapshotPolicy.isSame(fresh, backend.run(plan, again, true).getFirst())
                ? Repeatability.IN_NEW_PROCESS
                : Repeatability.NEVER;
    }

    @Override
    public Optional<String> caveat() {
        return switch (repeatability) {
            case UNKNOWN, AFTER_RELOAD ->
                Optional.of(
                                "an FMU's saved state leaves something out, so earlier simulations may be wrong; run again with snapshots = false")
                        .filter(_ -> snapshots.isRefuted());
            case IN_NEW_PROCESS ->
                Optional.of(
                        "an FMU keeps state from one simulation to the next, so each ran in a new process, which is slow");
            case NEVER ->
                Optional.of(
                        "the system does not repeat: the same input gave different outputs, even in a new process, so findings may be noise; give the model's random sources a fixed seed");
        };
    }
}
