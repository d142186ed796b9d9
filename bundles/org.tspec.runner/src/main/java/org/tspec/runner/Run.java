package org.tspec.runner;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.result.Findings;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.RunResult;
import org.tspec.cosim.WorkerPool;
import org.tspec.dsl.SpecLoader;
import org.tspec.report.OutputFolder;
import org.tspec.runner.internal.DeclaredJob;

/** One execution of a request. */
public final class Run {
    private final RunRequest request;
    private final RunListener listener;
    private final LongSupplier nanoClock;

    private volatile @Nullable WorkerPool pool;
    private volatile boolean cancelled;

    /** {@code nanoClock} measures wall time, which is reported but never changes a result. */
    public Run(RunRequest request, RunListener listener, LongSupplier nanoClock) {
        this.request = request;
        this.listener = listener;
        this.nanoClock = nanoClock;
    }

    /** Parses and validates specs, and runs nothing. */
    public static List<Diagnostic> check(List<Path> files, Map<String, String> overrides) {
        return SpecLoader.load(files, overrides).diagnostics();
    }

    /**
     * Runs the jobs in order, and writes the output folder.
     *
     * @return empty if the input was wrong, which the listener has been told
     * @throws CancellationException after {@link #cancel()}; the output folder is then as it was
     * @throws IOException if temporary files or results cannot be written
     */
    public Optional<RunResult> execute() throws IOException {
        SpecLoader.Loaded loaded = SpecLoader.load(request.files(), request.overrides());
        loaded.diagnostics().forEach(listener::diagnosed);
        if (loaded.hasErrors()) {
            return Optional.empty();
        }
        try {
            return Optional.of(execute(DeclaredJob.select(loaded.specs(), request.only())));
        } catch (InputException failure) {
            listener.diagnosed(failure.diagnostic());
            return Optional.empty();
        }
    }

    private RunResult execute(List<DeclaredJob> jobs) throws IOException, InputException {
        try (OutputFolder output = OutputFolder.open(request.out());
                var workers = new WorkerPool(request.workers(), request.temp())) {
            pool = workers;
            listener.planned(
                    jobs.stream()
                            .map(job -> new PlannedJob(job.name(), job.kind(), job.position()))
                            .toList(),
                    output.pendingTraces());
            var results = new ArrayList<JobResult>();
            for (DeclaredJob job : jobs) {
                requireNotCancelled();
                results.add(run(job, workers, output));
                requireNotCancelled();
                listener.finished(results.getLast());
            }
            var result = new RunResult(request.seed(), results);
            output.publish(result);
            listener.published(result, output.report());
            return result;
        }
    }

    /** Whatever stops one job, short of cancellation, leaves the others to run. */
    private JobResult run(DeclaredJob declared, WorkerPool workers, OutputFolder output) {
        long start = nanoClock.getAsLong();
        var context = new JobContext(
                request.seed(), request.workers(), listener.started(declared.name()), output.traces(declared.name()));
        Findings findings;
        try {
            findings = declared.translate(workers, request.seed()).run(context);
        } catch (IOException failure) {
            findings = Findings.error("the job could not be prepared: " + Hints.cause(failure));
        } catch (UncheckedIOException failure) {
            findings = Findings.error(
                    "the job could not be completed: " + Hints.cause(Objects.requireNonNull(failure.getCause())));
        } catch (OutOfMemoryError _) {
            findings = Findings.error(
                    "the job ran out of memory; shorten it, lengthen the timestep, or give Java more with TSPEC_JAVA_OPTIONS=-Xmx16g");
        }
        return new JobResult(
                declared.name(),
                declared.kind(),
                declared.position(),
                declared.ports().orElse(null),
                findings,
                Duration.ofNanos(nanoClock.getAsLong() - start));
    }

    private void requireNotCancelled() {
        if (cancelled) {
            throw new CancellationException();
        }
    }

    /** Ends every worker and makes {@link #execute()} give up soon. Safe on any thread. */
    public void cancel() {
        cancelled = true;
        WorkerPool workers = pool;
        if (workers != null) {
            workers.cancel();
        }
    }
}
