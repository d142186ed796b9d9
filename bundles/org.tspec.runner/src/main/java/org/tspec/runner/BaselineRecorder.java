package org.tspec.runner;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.core.trace.Trace;
import org.tspec.cosim.WorkerPool;
import org.tspec.expression.Evaluator;
import org.tspec.semantics.SpecLoader;
import org.tspec.semantics.command.BaselinePlan;
import org.tspec.semantics.command.BaselinePlanner;
import org.tspec.test.CaseRun;
import org.tspec.test.CaseSimulator;

/** Records baselines: it simulates tests, and writes the tables that their {@code matches} name. */
public final class BaselineRecorder {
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
    public BaselineRecorder(Path temp, Consumer<Diagnostic> diagnostics, Consumer<String> notes) {
        this.temp = temp;
        this.diagnostics = diagnostics;
        this.notes = notes;
    }

    /**
     * Writes each baseline that is missing. Nothing is simulated or written until all is known to be in order.
     *
     * @param only the names of the tests; empty for all
     * @param update whether those that an earlier recording wrote, and that nobody has changed since, are replaced
     * @throws CancellationException after {@link #cancel()}
     */
    public Ending record(List<Path> files, Map<String, String> overrides, List<String> only, long seed, boolean update)
            throws IOException {
        SpecLoader.Loaded loaded = SpecLoader.load(files, overrides, List.of());
        List<Diagnostic> relevant = BaselinePlanner.relevantDiagnostics(loaded);
        relevant.forEach(diagnostics);
        if (relevant.stream().anyMatch(Diagnostic::isError)) {
            return Ending.REFUSED;
        }
        try (var workers = new WorkerPool(1, temp)) {
            pool = workers;
            if (cancelled) {
                throw new CancellationException();
            }
            var ending = Ending.RECORDED;
            for (BaselinePlan plan : BaselinePlanner.plan(
                    loaded, only, seed, (file, isInput) -> mayWrite(new BaselineFile(file), isInput, update))) {
                Optional<String> failure = simulate(plan, workers);
                if (failure.isPresent()) {
                    ending = Ending.INCOMPLETE;
                    diagnostics.accept(
                            new InputException("record", "'" + plan.file() + "' was not recorded: " + failure.get(), "")
                                    .diagnostic());
                }
            }
            return ending;
        } catch (InputException failure) {
            diagnostics.accept(failure.diagnostic());
            return Ending.REFUSED;
        }
    }

    private boolean mayWrite(BaselineFile file, boolean isInput, boolean update) throws IOException {
        if (!file.path().toString().toLowerCase(Locale.ROOT).endsWith(".csv")) {
            notes.accept("Skipped " + file.path() + ", as only .csv files are recorded.");
            return false;
        }
        if (isInput) {
            notes.accept("Kept " + file.path()
                    + ", which the specs also read as an input; give that input a copy of its own.");
            return false;
        }
        boolean recorded = file.isRecorded();
        if (!file.exists() || (update && recorded)) {
            return true;
        }
        notes.accept("Kept " + file.path()
                + (recorded
                        ? ", which --update would replace."
                        : ", which TSpec did not record or which was changed since."));
        return false;
    }

    /** Returns why it could not be done, if it could not. */
    private Optional<String> simulate(BaselinePlan plan, SimulatorFactory simulators) throws IOException {
        CaseRun run = CaseSimulator.run(plan.setup(), simulators);
        return run.failure() != null ? Optional.of(run.failure().message()) : write(plan, run.trace());
    }

    private Optional<String> write(BaselinePlan plan, Trace run) throws IOException {
        var compared = new LinkedHashMap<String, double[]>();
        Evaluator evaluator = Evaluator.over(run);
        plan.columns().forEach((name, signal) -> compared.put(name, evaluator.values(signal)));
        Trace trace = run.with(new Trace(run.grid(), compared));
        for (String name : trace.names()) {
            if (!Arrays.stream(trace.column(name)).allMatch(Double::isFinite)) {
                return Optional.of(name + " is not finite throughout the run");
            }
        }
        new BaselineFile(plan.file()).write(trace);
        notes.accept("Recorded " + plan.file() + " from " + plan.test() + ": "
                + run.grid().rows() + " rows of " + Hints.list(trace.names()) + ".");
        return Optional.empty();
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
