package org.tspec.execution;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.JobKinds;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.Journal;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.job.Progress;
import org.tspec.core.job.TraceStore;
import org.tspec.core.result.Findings;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.Provenance;
import org.tspec.core.result.RunResult;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.cosim.Cluster;
import org.tspec.cosim.WorkerPool;
import org.tspec.execution.internal.Checkpoint;
import org.tspec.execution.internal.JobRecord;
import org.tspec.results.OutputFolder;

/** Runs jobs in order on one pool of workers, keeps a checkpoint of them, and publishes their results. */
public final class JobExecutor {
    private final RunRequest request;
    private final RunListener listener;
    private final LongSupplier nanoClock;
    private final Map<PlannedJob, Findings> finished = new HashMap<>();
    private volatile @Nullable WorkerPool pool;
    private volatile boolean cancelled;
    private volatile boolean interrupted;

    /** {@code nanoClock} measures wall time, which changes a result only through a time limit in the spec. */
    public JobExecutor(RunRequest request, RunListener listener, LongSupplier nanoClock) {
        this.request = request;
        this.listener = listener;
        this.nanoClock = nanoClock;
    }

    /**
     * Can be called once.
     *
     * @param digests of all files that the jobs read, each under a phrase that names it to the user
     * @param provenance says what was tested, given the results
     * @throws CancellationException after {@link #cancel()}
     */
    public RunResult execute(
            List<PlannedJob> jobs,
            Map<String, String> digests,
            Function<List<JobResult>, Provenance> provenance,
            OutputFolder output)
            throws IOException, InputException {
        try (WorkerPool workers = openPool()) {
            var checkpoint =
                    Checkpoint.open(request.out(), fingerprint(jobs, digests), request.resume(), listener::diagnosed);
            listener.planned(jobs, output.pendingTraces());
            var results = new ArrayList<JobResult>();
            for (PlannedJob job : jobs) {
                requireNotCancelled();
                results.add(
                        run(job, workers, output, checkpoint.job(results.size(), results.size() == jobs.size() - 1)));
                finished.put(job, results.getLast().findings());
                requireNotCancelled();
                listener.finished(results.getLast());
            }
            boolean complete = !interrupted && !workers.hasLostWork();
            var result = new RunResult(request.seed(), results, request.overrides(), provenance.apply(results));
            output.publish(result);
            if (complete) {
                checkpoint.discard();
            }
            listener.published(result, output.report());
            return result;
        }
    }

    /** All that the results depend on. The number of workers and the places of the files are no part of it. */
    private Map<String, String> fingerprint(List<PlannedJob> jobs, Map<String, String> digests) {
        var parts = new LinkedHashMap<String, String>();
        parts.put("the seed", Long.toString(request.seed()));
        parts.put("--set", new TreeMap<>(request.overrides()).toString());
        parts.put(
                "the list of jobs", jobs.stream().map(PlannedJob::name).toList().toString());
        List<String> partsOfJobs = request.only().stream()
                .filter(name -> name.contains(":"))
                .sorted()
                .toList();
        if (!partsOfJobs.isEmpty()) {
            parts.put("--only", partsOfJobs.toString());
        }
        parts.putAll(digests);
        return parts;
    }

    /** Comes before the checkpoint, which a cluster that cannot be used must leave as it is. */
    private WorkerPool openPool() throws IOException, InputException {
        Cluster cluster = request.cluster();
        WorkerPool workers = cluster == null
                ? new WorkerPool(request.workers(), request.temp())
                : new WorkerPool(cluster, request.temp());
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

    private JobResult run(PlannedJob job, SimulatorFactory workers, OutputFolder output, JobRecord record) {
        long start = nanoClock.getAsLong();
        Progress shown = listener.started(job.name());
        Findings findings = interrupted
                ? Findings.error("the run was interrupted before this job began")
                : attempt(job, workers, output, shown, record);
        return new JobResult(
                job.name(),
                job.kind(),
                job.position(),
                job.ports().orElse(null),
                job.definition(),
                findings,
                Duration.ofNanos(nanoClock.getAsLong() - start));
    }

    /** Whatever stops one job leaves the others to run. */
    private Findings attempt(
            PlannedJob job, SimulatorFactory workers, OutputFolder output, Progress shown, JobRecord record) {
        // A job that is busy without simulating hears of an end here.
        Progress progress = (done, total, note) -> {
            if (cancelled || interrupted) {
                throw new CancellationException();
            }
            shown.report(done, total, note);
        };
        TraceStore traces = output.traces(job.name());
        try {
            Optional<Findings> earlier = record.restore(traces);
            if (earlier.isPresent()) {
                return earlier.get();
            }
            var context = new JobContext(
                    request.seed(), request.workers(), progress, record.recording(traces), record.journal(), nanoClock);
            Findings findings = planAndRun(job, workers, context, output.pendingTraces());
            record.finish(findings);
            return findings;
        } catch (CancellationException _) {
            interrupted = true;
            return Findings.error("the job was interrupted");
        } catch (InputException failure) {
            return Findings.error(
                    failure.diagnostic().message() + "; " + failure.diagnostic().hint());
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

    /** A job that this one takes from, and that has not run, is run as a part of it. */
    private Findings planAndRun(PlannedJob job, SimulatorFactory workers, JobContext context, Path traces)
            throws IOException, InputException {
        var earlierSimulations = new AtomicLong();
        PlannedJob.FindingsSource others = other -> {
            Findings findings = finished.get(other);
            if (findings == null) {
                findings = planAndRun(other, workers, prefixed(context, other.name() + "-"), traces);
                earlierSimulations.addAndGet(findings.simulations());
            }
            return findings;
        };
        JobPlan plan =
                job.plan(new PlannedJob.Context(request.seed(), request.only(), request.overrides(), others, traces));
        return JobKinds.run(plan, workers, context).plusSimulations(earlierSimulations.get());
    }

    /** A context whose traces and notes lie among those of another, under names that start with a prefix. */
    private static JobContext prefixed(JobContext context, String prefix) {
        var journal = new Journal() {
            @Override
            public Optional<List<String>> recall(String key) {
                return context.journal().recall(prefix + key);
            }

            @Override
            public void note(String key, List<String> values) {
                context.journal().note(prefix + key, values);
            }
        };
        return new JobContext(
                context.seed(),
                context.parallelism(),
                context.progress(),
                (name, trace) -> context.traces().save(prefix + name, trace),
                journal,
                context.nanoClock());
    }

    private void requireNotCancelled() {
        if (cancelled) {
            throw new CancellationException();
        }
    }

    /** Ends every worker and makes {@link #execute} give up soon. Safe on any thread. */
    public void cancel() {
        cancelled = true;
        endWorkers();
    }

    /**
     * Ends every worker and makes {@link #execute} soon publish what has been found. Each job that is not finished is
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
