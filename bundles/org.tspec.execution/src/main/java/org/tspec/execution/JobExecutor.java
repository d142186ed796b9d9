package org.tspec.execution;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.job.WorkThreads;
import org.tspec.core.result.Findings;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.Provenance;
import org.tspec.core.result.RunResult;
import org.tspec.cosim.Cluster;
import org.tspec.cosim.WorkerPool;
import org.tspec.execution.internal.Checkpoint;
import org.tspec.results.OutputFolder;
import org.tspec.results.RunInputs;

/**
 * Runs jobs on one pool of workers, keeps a checkpoint of them, and publishes their results. Small jobs run side by side,
 * and a large one alone. All are reported in their order.
 */
public final class JobExecutor implements AutoCloseable {
    /** So many small jobs for each worker may be under way, so that none waits for a slow one that is reported first. */
    private static final int JOBS_AHEAD = 8;

    private final RunRequest request;
    private final RunListener listener;
    private final LongSupplier nanoClock;
    private final Map<PlannedJob, Findings> finished = new HashMap<>();
    private final Queue<JobAttempt> waiting = new ArrayDeque<>();
    private final List<JobResult> results = new ArrayList<>();

    private volatile @Nullable WorkerPool pool;
    private volatile boolean cancelled;
    private volatile boolean interrupted;

    /** {@code nanoClock} measures wall time, which changes a result only through a time limit in the spec. */
    public JobExecutor(RunRequest request, RunListener listener, LongSupplier nanoClock) {
        this.request = request;
        this.listener = listener;
        this.nanoClock = nanoClock;
    }

    /** Lets the first worker start while the caller loads the specs. */
    public void startWorkers() {
        try {
            var _ = workers();
        } catch (IOException _) {
            // The run tries again once it has marked its results as unfinished, and then says why it cannot.
        }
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
        WorkerPool workers = workers();
        connect(workers);
        var checkpoint =
                Checkpoint.open(request.out(), fingerprint(jobs, digests), request.resume(), listener::diagnosed);
        listener.planned(jobs, output.pendingTraces());
        runAll(jobs, workers, checkpoint, output);
        boolean complete = !interrupted && !workers.hasLostWork();
        var result = new RunResult(request.seed(), results, request.overrides(), provenance.apply(results));
        output.publish(result, new RunInputs(request.files(), request.fmus()));
        if (complete) {
            checkpoint.discard();
        }
        listener.published(result, output.report());
        return result;
    }

    private void runAll(List<PlannedJob> jobs, WorkerPool workers, Checkpoint checkpoint, OutputFolder output)
            throws IOException {
        var environment = new JobAttempt.Environment(
                request,
                workers,
                output.pendingTraces(),
                finished,
                nanoClock,
                () -> cancelled || interrupted,
                this::interrupt,
                () -> reportAllBut(0),
                listener);
        try (ExecutorService threads = Executors.newFixedThreadPool(request.workers(), WorkThreads.factory())) {
            for (int index = 0; index < jobs.size(); index++) {
                requireNotCancelled();
                PlannedJob job = jobs.get(index);
                var attempt = new JobAttempt(
                        job, checkpoint.job(index, index == jobs.size() - 1), output.traces(job.name()), environment);
                boolean small = attempt.prepare();
                waiting.add(attempt);
                if (small && waiting.size() > 1) {
                    waiting.forEach(one -> one.start(threads));
                }
                reportAllBut(small ? JOBS_AHEAD * request.workers() : 0);
            }
            reportAllBut(0);
        }
    }

    private void reportAllBut(int left) {
        while (waiting.size() > left) {
            JobAttempt attempt = waiting.remove();
            JobResult result = attempt.await();
            requireNotCancelled();
            results.add(result);
            finished.put(attempt.job(), result.findings());
            listener.finished(result);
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

    private WorkerPool workers() throws IOException {
        WorkerPool workers = pool;
        if (workers == null) {
            Cluster cluster = request.cluster();
            workers = cluster == null
                    ? new WorkerPool(request.workers(), request.temp())
                    : new WorkerPool(cluster, request.temp());
            pool = workers;
        }
        return workers;
    }

    /** Comes before the checkpoint, which a cluster that cannot be used must leave as it is. */
    private void connect(WorkerPool workers) throws IOException, InputException {
        try {
            if (!cancelled && !interrupted) {
                workers.connect();
            }
        } catch (CancellationException _) {
            interrupted = true;
        }
    }

    @Override
    public void close() throws IOException {
        WorkerPool workers = pool;
        if (workers != null) {
            workers.close();
        }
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
