package org.tspec.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Locale;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.Simulator;
import org.tspec.cosim.WorkerPool;

/** Simulations of each example through the workers, against the loop in C, on one core and on two. */
final class Batches {
    private Batches() {}

    static String measure(BenchmarkContext setup) throws IOException, InputException, InterruptedException {
        var table = new StringBuilder("""
                | Example | Steps | C, ms each | One worker, ms each | Against C | Two workers, ms each | Gain of two workers | Gain of two C loops |
                |---|--:|--:|--:|--:|--:|--:|--:|
                """);
        for (BenchmarkSystem example : BenchmarkSystem.examples(setup)) {
            table.append(row(setup, example));
        }
        return table.toString();
    }

    private static String row(BenchmarkContext setup, BenchmarkSystem example)
            throws IOException, InputException, InterruptedException {
        int simulations = setup.effort().simulationsPerRound;
        var bare = new BareLoop(setup, example);
        var oneLoop = new ArrayList<Timing>();
        var twoLoops = new ArrayList<Timing>();
        var oneWorker = new ArrayList<Timing>();
        var twoWorkers = new ArrayList<Timing>();
        try (WorkerPool single = setup.pool(1);
                WorkerPool pair = setup.pool(2)) {
            Simulator onOne = single.simulator(example.system());
            Simulator onTwo = pair.simulator(example.system());
            example.simulate(onOne, simulations);
            example.simulate(onTwo, 2 * simulations);
            // Taking turns spreads any change in the machine's speed over all four.
            for (int round = 0; round < setup.effort().rounds; round++) {
                oneLoop.add(bare.simulate(simulations, 1));
                oneWorker.add(example.simulate(onOne, simulations));
                twoLoops.add(bare.simulate(simulations, 2));
                twoWorkers.add(example.simulate(onTwo, simulations));
            }
        }
        double checksum = oneLoop.getFirst().checksum();
        double inC = Timing.median("C", oneLoop, checksum);
        double one = Timing.median("one worker", oneWorker, checksum);
        double two = Timing.median("two workers", twoWorkers, checksum);
        double toMillisEach = 1e3 / simulations;
        return String.format(
                Locale.ROOT,
                "| %s | %,d | %.2f | %.2f | %.2f | %.2f | %.2f | %.2f |\n",
                example.name(),
                example.grid().rows() - 1,
                inC * toMillisEach,
                one * toMillisEach,
                one / inC,
                two * toMillisEach,
                one / two,
                inC / Timing.median("two C loops", twoLoops, checksum));
    }
}
