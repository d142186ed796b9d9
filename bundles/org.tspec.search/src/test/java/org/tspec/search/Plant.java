package org.tspec.search;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.simulation.Interval;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;

/** A system written in Java, from u in [0, 20] to y, in V, which counts its simulations and can be interrupted. */
final class Plant implements Simulator {
    static final long STEP = 100_000_000;

    private final UnaryOperator<double[]> response;
    private final int mostBatches;
    private int batches;
    private int snapshotBatches;
    private long simulations;

    /** After so many batches it is cancelled. */
    Plant(UnaryOperator<double[]> response, int mostBatches) {
        this.response = response;
        this.mostBatches = mostBatches;
    }

    static UnaryOperator<double[]> map(DoubleUnaryOperator map) {
        return input -> Arrays.stream(input).map(map).toArray();
    }

    /** It claims to use snapshots for so many batches, as a system does until one is seen to be wrong. */
    Plant withSnapshotsFor(int count) {
        snapshotBatches = count;
        return this;
    }

    @Override
    public boolean usesSnapshots() {
        return batches < snapshotBatches;
    }

    long simulations() {
        return simulations;
    }

    int batches() {
        return batches;
    }

    @Override
    public Ports ports() {
        return new Ports(
                StepSize.ofNanos(STEP),
                0,
                List.of(new Ports.In("u", "V", new Interval(0, 20), 0, false, EnumerationType.NONE)),
                List.of(new Ports.Out("y", "V", "u")));
    }

    @Override
    public List<Outcome> simulate(List<Stimulus> batch) {
        if (batches++ >= mostBatches) {
            throw new CancellationException();
        }
        simulations += batch.size();
        return batch.stream()
                .map(Stimulus::inputs)
                .<Outcome>map(inputs -> new Outcome.Completed(
                        new Trace(inputs.grid(), Map.of("y", response.apply(inputs.column("u"))))))
                .toList();
    }
}
