package org.tspec.cosim.internal;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tspec.core.simulation.Outcome;
import org.tspec.cosim.SystemModel;
import org.tspec.fmi.InterfaceType;

/**
 * Starts simulations from a snapshot after their shared first rows, once that has been seen to change no bit of their
 * outputs. An FMU may claim to save its state and leave some of it out, so the proof is renewed now and then.
 */
final class SnapshotPolicy {
    /** How many simulations of the first batch are run both ways. */
    private static final int PROOFS = 4;

    /** Restoring costs a little, so a smaller share of the rows is not worth it. */
    private static final double LEAST_SHARE = 0.02;

    private enum Trust {
        UNPROVEN,
        PROVEN,
        NONE,
        LOST
    }

    private final Function<List<WorkerRequest>, List<Outcome>> crew;
    private Trust trust;
    private int batches;

    SnapshotPolicy(SystemModel system, Function<List<WorkerRequest>, List<Outcome>> crew) {
        this.crew = crew;
        // Faults have state of their own, and so has the solver of a model-exchange FMU.
        boolean capable = system.coupling().faults().isEmpty()
                && system.instances().stream()
                        .map(SystemModel.Instance::fmu)
                        .allMatch(fmu -> fmu.interfaceType() == InterfaceType.CO_SIMULATION
                                && fmu.fmuInterface().has("canGetAndSetFMUState")
                                && fmu.fmuInterface().has("canSerializeFMUState"));
        trust = capable ? Trust.UNPROVEN : Trust.NONE;
    }

    static boolean isWorthIt(List<WorkerRequest> batch, int sharedRows) {
        return batch.stream()
                .map(order -> order.inputs().grid().rows())
                .allMatch(rows -> sharedRows >= LEAST_SHARE * rows && sharedRows < rows);
    }

    boolean isProven() {
        return trust == Trust.PROVEN;
    }

    /** Whether snapshots were used, and later seen to be wrong. */
    boolean hasMisled() {
        return trust == Trust.LOST;
    }

    /** Holds snapshots against a batch that ran from time 0, unless that has been done. */
    void prove(List<WorkerRequest> batch, List<Outcome> outcomes, int sharedRows) {
        List<Integer> completed = IntStream.range(0, batch.size())
                .filter(index -> outcomes.get(index) instanceof Outcome.Completed)
                .limit(PROOFS)
                .boxed()
                .toList();
        if (trust == Trust.UNPROVEN && completed.size() > 1) {
            List<Outcome> again = crew.apply(completed.stream()
                    .map(index -> batch.get(index).fromSnapshotAfter(sharedRows))
                    .toList());
            boolean same = IntStream.range(0, again.size())
                    .allMatch(place -> PooledSimulator.isSame(again.get(place), outcomes.get(completed.get(place))));
            trust = same ? Trust.PROVEN : Trust.NONE;
        }
    }

    /** A failure is never left to a snapshot: it is run again from time 0. */
    List<Outcome> run(List<WorkerRequest> batch, int sharedRows) {
        var orders = new ArrayList<>(
                batch.stream().map(order -> order.fromSnapshotAfter(sharedRows)).toList());
        boolean checked = Integer.bitCount(++batches) == 1;
        if (checked) {
            orders.add(batch.getFirst());
        }
        var outcomes = new ArrayList<>(crew.apply(orders));
        Outcome control = checked ? outcomes.removeLast() : outcomes.getFirst();
        if (outcomes.getFirst() instanceof Outcome.Completed && !PooledSimulator.isSame(control, outcomes.getFirst())) {
            trust = Trust.LOST;
            return crew.apply(batch);
        }
        List<Integer> failed = IntStream.range(0, batch.size())
                .filter(index -> outcomes.get(index) instanceof Outcome.Aborted)
                .boxed()
                .toList();
        Iterator<Outcome> again =
                crew.apply(failed.stream().map(batch::get).toList()).iterator();
        failed.forEach(index -> outcomes.set(index, again.next()));
        return outcomes;
    }
}
