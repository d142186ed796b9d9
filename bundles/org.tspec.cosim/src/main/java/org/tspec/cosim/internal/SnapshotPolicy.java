package org.tspec.cosim.internal;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.tspec.core.simulation.Experiment;
import org.tspec.cosim.StepSchedule;
import org.tspec.cosim.SystemModel;
import org.tspec.cosim.internal.BatchRunner.Measured;
import org.tspec.cosim.internal.WorkerRequest.Freshness;

/**
 * Starts simulations from a snapshot after their shared first rows, once that has been seen to change no bit of their
 * outputs. An FMU may claim to save its state and leave some of it out, so the check is repeated now and then.
 */
final class SnapshotPolicy {
    /** How many simulations of the first batch are run both ways. */
    private static final int COMPARED_RUNS = 4;

    /** Restoring costs a little, so a smaller share of the rows is not worth it. */
    private static final double LEAST_SHARE = 0.02;

    private enum Validity {
        UNCHECKED,
        VERIFIED,
        UNUSABLE,
        REFUTED
    }

    private final BatchRunner runner;
    private Validity validity;
    private int batches;

    SnapshotPolicy(SystemModel system, BatchRunner runner) {
        this.runner = runner;
        // Faults have state of their own, and so have loops, and the importer of an FMU whose events it handles.
        var schedule = new StepSchedule(system);
        boolean capable = system.coupling().faults().isEmpty()
                && system.instances().stream().allMatch(instance -> schedule.loopSize(instance) == 0)
                && system.instances().stream()
                        .map(SystemModel.Instance::fmu)
                        .allMatch(fmu -> !fmu.hasEventMode()
                                && fmu.fmuInterface().has("canGetAndSetFMUState")
                                && fmu.fmuInterface().has("canSerializeFMUState"));
        validity = capable ? Validity.UNCHECKED : Validity.UNUSABLE;
    }

    /** The first experiment stands for its batch. */
    boolean isWorthwhile(List<? extends Experiment<?>> batch, int sharedRows) {
        if (sharedRows == 0 || batch.isEmpty() || validity == Validity.UNUSABLE) {
            return false;
        }
        int rows = batch.getFirst().stimulus().get().inputs().grid().rows();
        return sharedRows >= LEAST_SHARE * rows && sharedRows < rows;
    }

    boolean isVerified() {
        return validity == Validity.VERIFIED;
    }

    /** Whether snapshots were used, and later seen to be wrong. */
    boolean isRefuted() {
        return validity == Validity.REFUTED;
    }

    /** Holds snapshots against a batch that ran from time 0, unless that has been done. */
    <R> void verify(List<Experiment<R>> batch, List<Measured<R>> results, int sharedRows) {
        List<Integer> completed = IntStream.range(0, batch.size())
                .filter(index -> results.get(index).isCompleted())
                .limit(COMPARED_RUNS)
                .boxed()
                .toList();
        if (validity == Validity.UNCHECKED && completed.size() > 1) {
            List<Measured<R>> again = run(completed.stream().map(batch::get).toList(), sharedRows);
            boolean same = IntStream.range(0, again.size())
                    .allMatch(place -> again.get(place).isSameAs(results.get(completed.get(place))));
            validity = same ? Validity.VERIFIED : Validity.UNUSABLE;
        }
    }

    /** A failure is never left to a snapshot: it is run again from time 0. */
    <R> List<Measured<R>> runFromSnapshot(List<Experiment<R>> batch, int sharedRows) {
        var results = new ArrayList<>(run(batch, sharedRows));
        Measured<R> first = results.getFirst();
        if (Integer.bitCount(++batches) == 1
                && first.isCompleted()
                && !first.isSameAs(runner.repeat(batch.getFirst(), Freshness.ANY, 0))) {
            validity = Validity.REFUTED;
            return run(batch, 0);
        }
        List<Integer> failed = IntStream.range(0, batch.size())
                .filter(index -> !results.get(index).isCompleted())
                .boxed()
                .toList();
        Iterator<Measured<R>> again =
                run(failed.stream().map(batch::get).toList(), 0).iterator();
        failed.forEach(index -> results.set(index, again.next()));
        return results;
    }

    private <R> List<Measured<R>> run(List<Experiment<R>> batch, int sharedRows) {
        return runner.run(batch, _ -> Freshness.ANY, sharedRows);
    }
}
