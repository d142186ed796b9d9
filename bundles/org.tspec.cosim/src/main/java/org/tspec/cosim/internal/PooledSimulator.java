package org.tspec.cosim.internal;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tspec.core.simulation.Experiment;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.cosim.SystemModel;
import org.tspec.cosim.internal.BatchRunner.Measured;
import org.tspec.cosim.internal.WorkerRequest.Freshness;

/**
 * Simulates one system on a backend, and finds the cheapest way to start afresh that repeats exactly.
 *
 * <p>Each simulation loads the libraries anew. That is not always enough: a library may refuse to unload, or keep state in the C library or in
 * another. So the batch that brings the second simulation is followed by a repeat of its first simulation, which had a process as good as new. If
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
    private final BatchRunner runner;
    private final SimulationBackend backend;
    private final SnapshotPolicy snapshots;
    private Repeatability repeatability = Repeatability.UNKNOWN;
    private boolean hasRun;

    public PooledSimulator(SystemModel system, WorkerPlan plan, SimulationBackend backend) {
        this.system = system;
        runner = new BatchRunner(system, plan, backend);
        this.backend = backend;
        snapshots = new SnapshotPolicy(system, runner);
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
        return run(
                stimuli.stream()
                        .map(stimulus -> new Experiment<>(() -> stimulus, (_, outcome) -> outcome))
                        .toList(),
                sharedRows);
    }

    @Override
    public <R> List<R> run(List<Experiment<R>> batch, int sharedRows) {
        boolean worthwhile = snapshots.isWorthwhile(batch, sharedRows);
        List<Measured<R>> results = worthwhile && snapshots.isVerified()
                ? snapshots.runFromSnapshot(batch, sharedRows)
                : fromTheStart(batch);
        if (worthwhile && repeatability == Repeatability.AFTER_RELOAD) {
            snapshots.verify(batch, results, sharedRows);
        }
        return results.stream().map(Measured::value).toList();
    }

    @Override
    public int width() {
        return backend.width();
    }

    @Override
    public boolean usesSnapshots() {
        return snapshots.isVerified();
    }

    private <R> List<Measured<R>> fromTheStart(List<Experiment<R>> batch) {
        if (repeatability == Repeatability.UNKNOWN) {
            List<Measured<R>> results = runner.run(batch, index -> index == 0 ? Freshness.CLEAN : Freshness.ANY, 0);
            if (batch.size() > 1 || hasRun) {
                repeatability = probe(batch, results);
            }
            hasRun = true;
            if (repeatability != Repeatability.IN_NEW_PROCESS) {
                return results;
            }
        }
        Freshness freshness = repeatability == Repeatability.IN_NEW_PROCESS ? Freshness.NEW : Freshness.ANY;
        return runner.run(batch, _ -> freshness, 0);
    }

    private <R> Repeatability probe(List<Experiment<R>> batch, List<Measured<R>> results) {
        int reference = IntStream.range(0, batch.size())
                .filter(index -> results.get(index).isCompleted())
                .findFirst()
                .orElse(-1);
        if (reference < 0) {
            return Repeatability.UNKNOWN;
        }
        Experiment<R> again = batch.get(reference);
        Measured<?> fresh = reference == 0 ? results.getFirst() : runner.repeat(again, Freshness.CLEAN, 0);
        if (fresh.isSameAs(results.get(reference)) && fresh.isSameAs(runner.repeat(again, Freshness.USED, 0))) {
            return Repeatability.AFTER_RELOAD;
        }
        return runner.repeat(again, Freshness.NEW, 0).isSameAs(runner.repeat(again, Freshness.NEW, 0))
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
