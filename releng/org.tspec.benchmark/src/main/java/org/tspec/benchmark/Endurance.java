package org.tspec.benchmark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.Simulator;
import org.tspec.cosim.WorkerPool;

/** Memory over many simulations, and over one very long one. */
final class Endurance {
    private static final int SAMPLES = 5;

    private Endurance() {}

    static String manySimulations(BenchmarkContext setup) throws IOException {
        BenchmarkSystem engine = BenchmarkSystem.engine(setup);
        int between = setup.effort().simulationsForMemory / SAMPLES;
        var table = new StringBuilder(
                "| Simulations of the engine | Host, MB | Two workers together, MB |\n|--:|--:|--:|\n");
        try (WorkerPool pool = setup.pool(2)) {
            Simulator simulator = pool.simulator(engine.system());
            for (int sample = 1; sample <= SAMPLES; sample++) {
                engine.simulate(simulator, between);
                table.append(String.format(
                        Locale.ROOT,
                        "| %,d | %,d | %,d |\n",
                        sample * between,
                        megabytes(ProcessHandle.current()),
                        megabytesOfWorkers()));
            }
        }
        return table.toString();
    }

    static String longRun(BenchmarkContext setup) throws IOException, InputException, InterruptedException {
        int steps = setup.effort().stepsOfLongRun;
        BenchmarkSystem lag = BenchmarkSystem.lag(setup, steps);
        Timing inC = new BareLoop(setup, lag).simulate(1, 1);
        try (WorkerPool pool = setup.pool(1)) {
            Timing timing = lag.simulate(pool.simulator(lag.system()), 1);
            return String.format(
                    Locale.ROOT,
                    "| Steps in one run | C, s | TSpec with its worker's start, s | Worker afterwards, MB |\n|--:|--:|--:|--:|\n| %,d | %.2f | %.2f | %,d |\n",
                    steps,
                    inC.seconds(),
                    Timing.median("TSpec", List.of(timing), inC.checksum()),
                    megabytesOfWorkers());
        }
    }

    private static long megabytesOfWorkers() {
        return ProcessHandle.current()
                .descendants()
                .mapToLong(Endurance::megabytes)
                .sum();
    }

    /** The resident set, which is empty for a process that has ended. */
    static long megabytes(ProcessHandle process) {
        try {
            return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status")).stream()
                    .filter(line -> line.startsWith("VmRSS:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
                    .sum();
        } catch (NoSuchFileException _) {
            return 0;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
