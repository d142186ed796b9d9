package org.tspec.localize.internal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.tspec.core.job.Progress;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Trace;

/** Runs simulations in batches that fit in memory, and counts them. */
final class BatchSimulator {
    /** Samples times signals in one batch: 32 MB of traces. */
    private static final long BATCH_SAMPLES = 4_000_000;

    private static final int LARGEST_BATCH = 128;

    private final Progress progress;
    private final Set<String> caveats = new LinkedHashSet<>();
    private final Set<Simulator> used = new HashSet<>();
    private long simulations;
    private long expected;

    BatchSimulator(Progress progress) {

        this.progress = progress;
    }

    /** Announces so many further simulations, for the progress. */
    void expect(long more) {
        expected = simulations + more;
    }

    /** Simulates stimuli of one length, and keeps only what {@code reader} makes of each outcome. */
    <T> List<T> run(Simulator simulator, List<Stimulus> stimuli, Function<Outcome, T> reader) {
        var results = new ArrayList<T>();
        while (results.size() < stimuli.size()) {
            progress.report(simulations, Math.max(expected, simulations + 1), simulations + " simulations");
            int size = batchSize(simulator, stimuli.getFirst().inputs());
            List<Stimulus> batch = stimuli.subList(results.size(), Math.min(stimuli.size(), results.size() + size));
            // A simulator keeps its workers only once a batch of several has shown that the system repeats.
            boolean twice = used.add(simulator) && batch.size() == 1;
            simulator.simulate(twice ? List.of(batch.getFirst(), batch.getFirst()) : batch).stream()
                    .limit(batch.size())
                    .forEach(outcome -> results.add(reader.apply(outcome)));
            simulations += batch.size();
            simulator.caveat().ifPresent(caveats::add);
        }
        return results;
    }

    static int batchSize(Simulator simulator, Trace inputs) {
        long samples = (long) inputs.grid().rows()
                * (1 + inputs.names().size() + simulator.ports().outputs().size());
        return Math.clamp(BATCH_SAMPLES / samples, 2, LARGEST_BATCH);
    }

    long simulations() {
        return simulations;
    }

    Set<String> caveats() {
        return caveats;
    }
}
