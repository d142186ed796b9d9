package org.tspec.cosim.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.trace.Trace;
import org.tspec.cosim.SystemModel;
import org.tspec.fmi.InterfaceType;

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

    private final Function<List<WorkerRequest>, List<Outcome>> runBatch;
    private Validity validity;
    private int batches;

    SnapshotPolicy(SystemModel system, Function<List<WorkerRequest>, List<Outcome>> runBatch) {
        this.runBatch = runBatch;
        // Faults have state of their own, and so has the solver of a model-exchange FMU.
        boolean capable = system.coupling().faults().isEmpty()
                && system.instances().stream()
                        .map(SystemModel.Instance::fmu)
                        .allMatch(fmu -> fmu.interfaceType() == InterfaceType.CO_SIMULATION
                                && fmu.fmuInterface().has("canGetAndSetFMUState")
                                && fmu.fmuInterface().has("canSerializeFMUState"));
        validity = capable ? Validity.UNCHECKED : Validity.UNUSABLE;
    }

    static boolean isWorthwhile(List<WorkerRequest> batch, int sharedRows) {
        return batch.stream()
                .map(request -> request.inputs().grid().rows())
                .allMatch(rows -> sharedRows >= LEAST_SHARE * rows && sharedRows < rows);
    }

    boolean isVerified() {
        return validity == Validity.VERIFIED;
    }

    /** Whether snapshots were used, and later seen to be wrong. */
    boolean isRefuted() {
        return validity == Validity.REFUTED;
    }

    /** Holds snapshots against a batch that ran from time 0, unless that has been done. */
    void verify(List<WorkerRequest> batch, List<Outcome> outcomes, int sharedRows) {
        List<Integer> completed = IntStream.range(0, batch.size())
                .filter(index -> outcomes.get(index) instanceof Outcome.Completed)
                .limit(COMPARED_RUNS)
                .boxed()
                .toList();
        if (validity == Validity.UNCHECKED && completed.size() > 1) {
            List<Outcome> again = runBatch.apply(completed.stream()
                    .map(index -> batch.get(index).fromSnapshotAfter(sharedRows))
                    .toList());
            boolean same = IntStream.range(0, again.size())
                    .allMatch(place -> isSame(again.get(place), outcomes.get(completed.get(place))));
            validity = same ? Validity.VERIFIED : Validity.UNUSABLE;
        }
    }

    /** A failure is never left to a snapshot: it is run again from time 0. */
    List<Outcome> run(List<WorkerRequest> batch, int sharedRows) {
        var requests = new ArrayList<>(batch.stream()
                .map(request -> request.fromSnapshotAfter(sharedRows))
                .toList());
        boolean checked = Integer.bitCount(++batches) == 1;
        if (checked) {
            requests.add(batch.getFirst());
        }
        var outcomes = new ArrayList<>(runBatch.apply(requests));
        Outcome control = checked ? outcomes.removeLast() : outcomes.getFirst();
        if (outcomes.getFirst() instanceof Outcome.Completed && !isSame(control, outcomes.getFirst())) {
            validity = Validity.REFUTED;
            return runBatch.apply(batch);
        }
        List<Integer> failed = IntStream.range(0, batch.size())
                .filter(index -> outcomes.get(index) instanceof Outcome.Aborted)
                .boxed()
                .toList();
        Iterator<Outcome> again =
                runBatch.apply(failed.stream().map(batch::get).toList()).iterator();
        failed.forEach(index -> outcomes.set(index, again.next()));
        return outcomes;
    }

    static boolean isSame(Outcome first, Outcome second) {
        return first instanceof Outcome.Completed(Trace one)
                && second instanceof Outcome.Completed(Trace other)
                && one.names().stream().allMatch(name -> Arrays.equals(one.column(name), other.column(name)));
    }
}
