package org.tspec.runner.single;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.cosim.WorkerPool;
import org.tspec.runner.internal.single.Destination;
import org.tspec.runner.internal.single.SingleSimulation;

/** Commands on one FMU. Its code runs in a worker process, as in any run. */
public final class FmuSession {
    private final Path temp;
    private final Consumer<Diagnostic> warnings;

    private volatile @Nullable WorkerPool pool;
    private volatile boolean cancelled;

    /** Temporary files go to a new folder in {@code temp}. */
    public FmuSession(Path temp, Consumer<Diagnostic> warnings) {
        this.temp = temp;
        this.warnings = warnings;
    }

    /**
     * Simulates once, and writes the outputs. Of a run that ends early, it writes the rows before the end.
     *
     * @throws CancellationException after {@link #cancel()}; no file has then been written
     */
    public SimulationResult simulate(SimulationRequest request) throws InputException, IOException {
        var simulation = new SingleSimulation(request, warnings);
        try (Destination destination = simulation.destination();
                WorkerPool workers = workers()) {
            return simulation.run(workers, destination, () -> cancelled);
        }
    }

    private WorkerPool workers() throws IOException {
        var workers = new WorkerPool(1, temp);
        pool = workers;
        if (cancelled) {
            workers.cancel();
        }
        return workers;
    }

    /** Ends the worker and makes the command give up soon. Safe on any thread. */
    public void cancel() {
        cancelled = true;
        WorkerPool workers = pool;
        if (workers != null) {
            workers.cancel();
        }
    }
}
