package org.tspec.runner;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.cosim.WorkerPool;
import org.tspec.runner.internal.BaselineRecording;
import org.tspec.semantics.SpecLoader;

/** Records baselines: it simulates tests, and writes the tables that their {@code matches} name. */
public final class Recorder {
    private final Path temp;
    private final Consumer<Diagnostic> diagnostics;
    private final Consumer<String> notes;

    private volatile @Nullable WorkerPool pool;
    private volatile boolean cancelled;

    /** How recording ended, from best to worst. */
    public enum Ending {
        RECORDED,
        /** The specs are wrong, or leave nothing to record. */
        REFUSED,
        /** A simulation failed, or gave a value that no baseline can have. */
        INCOMPLETE
    }

    /** {@code temp} is where temporary files go, and {@code notes} hears what became of each table. */
    public Recorder(Path temp, Consumer<Diagnostic> diagnostics, Consumer<String> notes) {
        this.temp = temp;
        this.diagnostics = diagnostics;
        this.notes = notes;
    }

    /**
     * Writes each baseline that is missing.
     *
     * @param only the names of the tests; empty for all
     * @param update whether those that an earlier recording wrote, and that nobody has changed since, are replaced
     * @throws CancellationException after {@link #cancel()}
     */
    public Ending record(List<Path> files, Map<String, String> overrides, List<String> only, long seed, boolean update)
            throws IOException {
        try (var workers = new WorkerPool(1, temp)) {
            pool = workers;
            if (cancelled) {
                throw new CancellationException();
            }
            return new BaselineRecording(diagnostics, notes, update)
                    .record(SpecLoader.load(files, overrides), only, workers, seed);
        } catch (InputException failure) {
            diagnostics.accept(failure.diagnostic());
            return Ending.REFUSED;
        }
    }

    /** Ends the worker and makes {@link #record} give up soon. Safe on any thread. */
    public void cancel() {
        cancelled = true;
        WorkerPool workers = pool;
        if (workers != null) {
            workers.cancel();
        }
    }
}
