package org.tspec.runner;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.job.Progress;
import org.tspec.core.job.TraceStore;
import org.tspec.core.result.Findings;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.RunResult;
import org.tspec.cosim.Cluster;
import org.tspec.cosim.WorkerPool;
import org.tspec.dsl.SpecLoader;
import org.tspec.export.CampaignFolder;
import org.tspec.report.OutputFolder;
import org.tspec.runner.internal.DeclaredJob;
import org.tspec.runner.internal.InputFiles;
import org.tspec.runner.internal.ProvenanceCollector;
import org.tspec.runner.internal.Stage;
import org.tspec.runner.internal.resume.Checkpoint;
import org.tspec.runner.internal.resume.Fingerprint;
import org.tspec.runner.internal.resume.JobRecord;

/** One execution of a request. */
public final class Run {
    /** In the output folder. */
    private static final String SPARK_LOG = ".tspec-spark.log";

    private final RunRequest request;
    private final RunListener listener;
    private final LongSupplier nanoClock;
    private final List<Diagnostic> diagnostics = new ArrayList<>();

    private @Nullable Instant startTime = Instant.now();
    private volatile @Nullable WorkerPool pool;
    private volatile boolean cancelled;
    private volatile boolean interrupted;

    /** {@code nanoClock} measures wall time, which changes a result only through a time limit in the spec. */
    public Run(RunRequest request, RunListener listener, LongSupplier nanoClock) {
        this.request = request;
        this.listener = listener;
        this.nanoClock = nanoClock;
    }

    /** Leaves the time of the run out of the report, so that an export repeats exactly. */
    void omitTime() {
        startTime = null;
    }

    /** Adds warnings on the request to the results. The listener is not told of them. */
    public void addWarnings(List<Diagnostic> earlier) {
        diagnostics.addAll(earlier);
    }

    /** Parses and validates specs, and runs nothing. */
    public static List<Diagnostic> check(List<Path> files, Map<String, String> overrides) {
        return check(files, overrides, List.of());
    }

    /** The same with other FMUs, as in {@link RunRequest#fmus()}. */
    public static List<Diagnostic> check(List<Path> files, Map<String, String> overrides, List<String> fmus) {
        SpecLoader.Loaded loaded = SpecLoader.load(files, overrides, fmus);
        var diagnostics = new ArrayList<>(loaded.diagnostics());
        if (!loaded.hasErrors()) {
            diagnostics.addAll(DeclaredJob.checkFiles(DeclaredJob.all(loaded.specs())));
        }
        return diagnostics;
    }

    /**
     * Shows in an output folder that a run was refused before it could be made, as for a wrong flag. A folder that another
     * run holds is left alone.
     */
    public static void refuse(Path out, Diagnostic error) throws IOException {
        try (OutputFolder output = OutputFolder.open(out)) {
            output.markUnfinished(0, refusal(List.of(error)));
        } catch (InputException _) {
            // The user hears of the first error.
        }
    }

    private static String refusal(List<Diagnostic> diagnostics) {
        return diagnostics.stream()
                .filter(Diagnostic::isError)
                .flatMap(error -> error.lines().stream())
                .collect(Collectors.joining("\n", "the run was refused: ", ""));
    }

    /**
     * Runs the jobs in order, and writes the output folder. From the start until then, earlier result files there are
     * replaced by ones with an error, and kept under other names.
     *
     * @return empty if the input was wrong, which the listener has been told
     * @throws CancellationException after {@link #cancel()}
     * @throws IOException if temporary files or results cannot be written
     */
    public Optional<RunResult> execute() throws IOException {
        try (OutputFolder output = OutputFolder.open(request.out())) {
            output.markUnfinished(request.seed(), "the run has not finished: it is still going, or it was stopped");
            Optional<RunResult> result = execute(output);
            if (result.isEmpty()) {
                output.markUnfinished(request.seed(), refusal(diagnostics));
            }
            return result;
        } catch (InputException failure) {
            report(failure.diagnostic());
            return Optional.empty();
        }
    }

    private Optional<RunResult> execute(OutputFolder output) throws IOException {
        SpecLoader.Loaded loaded = SpecLoader.load(request.files(), request.overrides(), request.fmus());
        loaded.diagnostics().forEach(this::report);
        if (loaded.hasErrors()) {
            return Optional.empty();
        }
        try {
            List<DeclaredJob> jobs = DeclaredJob.select(loaded.specs(), request.only());
            List<Diagnostic> errors = DeclaredJob.checkFiles(jobs);
            errors.forEach(this::report);
            if (!errors.isEmpty()) {
                return Optional.empty();
            }
            makeRoom(output, loaded);
            return Optional.of(execute(output, loaded, jobs));
        } catch (InputException failure) {
            report(failure.diagnostic());
            return Optional.empty();
        }
    }

    private void report(Diagnostic diagnostic) {
        diagnostics.add(diagnostic);
        listener.diagnosed(diagnostic);
    }

    private RunResult execute(OutputFolder output, SpecLoader.Loaded loaded, List<DeclaredJob> jobs)
            throws IOException, InputException {
        Map<String, String> fingerprint = Fingerprint.of(
                request, loaded.specs(), jobs.stream().map(DeclaredJob::name).toList());
        try (WorkerPool workers = openPool()) {
            var checkpoint = Checkpoint.open(request.out(), fingerprint, request.resume(), listener::diagnosed);
            listener.planned(
                    jobs.stream()
                            .map(job -> new PlannedJob(job.name(), job.kind(), job.position()))
                            .toList(),
                    output.pendingTraces());
            var provenance = new ProvenanceCollector(loaded.specs(), jobs, startTime);
            var results = new ArrayList<JobResult>();
            var stage = new Stage(
                    workers,
                    request.seed(),
                    new HashMap<>(),
                    output.pendingTraces(),
                    request.only(),
                    request.overrides());
            for (DeclaredJob job : jobs) {
                requireNotCancelled();
                results.add(run(job, stage, output, checkpoint.job(results.size(), results.size() == jobs.size() - 1)));
                stage.finished().put(job.declaration(), results.getLast().findings());
                requireNotCancelled();
                listener.finished(results.getLast());
            }
            boolean complete = !interrupted && !workers.hasLostWork();
            var result = new RunResult(
                    request.seed(), results, request.overrides(), provenance.collect(diagnostics, results));
            output.publish(result);
            if (complete) {
                checkpoint.discard();
            }
            listener.published(result, output.report());
            return result;
        }
    }

    /** What is said of the folder is not part of the results, which must not depend on earlier runs. */
    private void makeRoom(OutputFolder output, SpecLoader.Loaded loaded) throws IOException, InputException {
        for (Path file : output.keep(InputFiles.real(loaded.specs(), _ -> true))) {
            listener.diagnosed(new Diagnostic(
                    Diagnostic.Severity.WARNING,
                    "output-read",
                    null,
                    "'" + file
                            + "' is an output of an earlier run, and an input of this one; it stays as it is, and new"
                            + " traces get another name",
                    "move it out of the output folder; 'tspec record' writes and updates baselines"));
        }
        try {
            output.requireRoom();
        } catch (InputException refusal) {
            if (!CampaignFolder.isReference(request.out())) {
                throw refusal;
            }
            throw new InputException(
                    refusal.diagnostic().code(),
                    "'" + request.out() + "' holds the reference results of an exported campaign",
                    "choose another folder with --out, then see what differs with 'tspec compare'");
        }
    }

    /** Comes before the checkpoint, which a cluster that cannot be used must leave as it is. */
    private WorkerPool openPool() throws IOException, InputException {
        ClusterRequest cluster = request.cluster();
        WorkerPool workers = cluster == null
                ? new WorkerPool(request.workers(), request.temp())
                : new WorkerPool(
                        new Cluster(
                                cluster.master(), cluster.cores(), request.out().resolve(SPARK_LOG)),
                        request.temp());
        pool = workers;
        try {
            if (!cancelled && !interrupted) {
                workers.connect();
            }
        } catch (CancellationException _) {
            interrupted = true;
        } catch (IOException | InputException failure) {
            workers.close();
            throw failure;
        }
        return workers;
    }

    private JobResult run(DeclaredJob declared, Stage stage, OutputFolder output, JobRecord record) {
        long start = nanoClock.getAsLong();
        Progress shown = listener.started(declared.name());
        Findings findings = interrupted
                ? Findings.error("the run was interrupted before this job began")
                : attempt(declared, stage, shown, output.traces(declared.name()), record);
        return new JobResult(
                declared.name(),
                declared.kind(),
                declared.position(),
                declared.ports().orElse(null),
                declared.definition(),
                findings,
                Duration.ofNanos(nanoClock.getAsLong() - start));
    }

    /** Whatever stops one job leaves the others to run. */
    private Findings attempt(DeclaredJob declared, Stage stage, Progress shown, TraceStore traces, JobRecord record) {
        // A job that is busy without simulating hears of an end here.
        Progress progress = (done, total, note) -> {
            if (cancelled || interrupted) {
                throw new CancellationException();
            }
            shown.report(done, total, note);
        };
        try {
            Optional<Findings> earlier = record.restore(traces);
            if (earlier.isPresent()) {
                return earlier.get();
            }
            Findings findings = declared.translate(stage)
                    .run(new JobContext(
                            request.seed(),
                            request.workers(),
                            progress,
                            record.recording(traces),
                            record.journal(),
                            nanoClock));
            record.finish(findings);
            return findings;
        } catch (CancellationException _) {
            interrupted = true;
            return Findings.error("the job was interrupted");
        } catch (IOException failure) {
            return Findings.error("the job could not be prepared: " + Hints.cause(failure));
        } catch (UncheckedIOException failure) {
            return Findings.error(
                    "the job could not be completed: " + Hints.cause(Objects.requireNonNull(failure.getCause())));
        } catch (OutOfMemoryError _) {
            return Findings.error(
                    "the job ran out of memory; shorten it, lengthen the timestep, or give Java more with TSPEC_JAVA_OPTIONS=-Xmx16g");
        }
    }

    private void requireNotCancelled() {
        if (cancelled) {
            throw new CancellationException();
        }
    }

    /** Ends every worker and makes {@link #execute()} give up soon. Safe on any thread. */
    public void cancel() {
        cancelled = true;
        endWorkers();
    }

    /**
     * Ends every worker and makes {@link #execute()} soon publish what has been found. Each job that is not finished is
     * an error, and the run can be resumed. Safe on any thread.
     */
    public void interrupt() {
        interrupted = true;
        endWorkers();
    }

    public boolean isInterrupted() {
        return interrupted;
    }

    private void endWorkers() {
        WorkerPool workers = pool;
        if (workers != null) {
            workers.cancel();
        }
    }
}
