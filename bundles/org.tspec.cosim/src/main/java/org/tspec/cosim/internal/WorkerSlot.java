package org.tspec.cosim.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;

/** One place in the pool: it keeps a worker, and replaces it when it dies. One thread at a time simulates on it. */
final class WorkerSlot {
    private static final int ENDED_BY_SIGINT = 130;
    private static final int ENDED_BY_SIGTERM = 143;
    private static final int SIGNAL_SECONDS = 2;

    private final Path folder;
    private final WorkerLog log;
    private final ScheduledExecutorService timer;

    private volatile @Nullable WorkerProcess worker;
    private final CompletableFuture<Boolean> cancellation = new CompletableFuture<>();

    /** The plan that the worker holds. */
    private @Nullable WorkerPlan loaded;

    /** The variables that the last simulation set beyond the plan. */
    private Set<String> overriddenNames = Set.of();

    WorkerSlot(Path folder, ScheduledExecutorService timer) {
        this.folder = folder;
        this.log = new WorkerLog(folder.resolve("worker.log"));
        this.timer = timer;
    }

    /**
     * Simulates. A failure counts only if it happens in a new worker: one in a used worker may be due to what ran there
     * before, and that depends on the number of workers.
     */
    Outcome simulate(WorkerPlan plan, WorkerRequest request) {
        if (!wouldReuse(plan, request)) {
            recycle();
        }
        overriddenNames = request.overriddenNames();
        boolean used = worker != null;
        // Whoever logs the calls wants the messages too, and no call twice.
        boolean logging =
                plan.units().stream().anyMatch(unit -> !unit.fmu().callLog().isEmpty());
        Attempt attempt = attempt(plan, request, logging);
        if (used && attempt.suspect()) {
            attempt = attempt(plan, request, logging);
        }
        return attempt.lacksReason() && attempt.outcome() instanceof Outcome.Aborted failure
                ? withReason(failure, plan, request)
                : attempt.outcome();
    }

    /** Repeats a failed simulation with the FMUs' logging on. That counts only if it fails in the same place. */
    private Outcome withReason(Outcome.Aborted failure, WorkerPlan plan, WorkerRequest request) {
        return attempt(plan, request, true).outcome() instanceof Outcome.Aborted again
                        && again.cause() == failure.cause()
                        && again.rows() == failure.rows()
                ? again
                : failure;
    }

    /** Whether the request would run in a worker that has simulated before. */
    boolean wouldReuse(WorkerPlan plan, WorkerRequest request) {
        return worker != null
                && plan.equals(loaded)
                && request.overriddenNames().containsAll(overriddenNames);
    }

    /** {@code suspect} means that the worker failed in a way that earlier simulations could explain, and has been ended.
     * {@code lacksReason} means that an FMU refused a call, and did not say why. */
    private record Attempt(Outcome outcome, boolean suspect, boolean lacksReason) {}

    private Attempt attempt(WorkerPlan plan, WorkerRequest request, boolean logging) {
        WorkerProcess process = ensureWorker();
        var timedOut = new AtomicBoolean();
        Future<?> timeout = null;
        try {
            load(process.protocol(), plan);
            timeout = timer.schedule(
                    () -> {
                        timedOut.set(true);
                        process.kill();
                    },
                    plan.timeoutNanos(),
                    TimeUnit.NANOSECONDS);
            return exchange(process.protocol(), plan, request, logging);
        } catch (IOException _) {
            int status = process.exitStatus();
            killWorker();
            if (status == ENDED_BY_SIGINT || status == ENDED_BY_SIGTERM) {
                // Ctrl-C reaches the workers too, perhaps before this process has heard of it. That is no crash.
                cancellation
                        .copy()
                        .completeOnTimeout(false, SIGNAL_SECONDS, TimeUnit.SECONDS)
                        .join();
            }
            requireNotCancelled();
            boolean late = timedOut.get();
            String cause = late
                    ? "the simulation timed out after " + Times.format(plan.timeoutNanos())
                            + " of wall time; if it needs longer, raise the system's timeout"
                    : log.exitCause(status);
            return new Attempt(
                    new Outcome.Aborted(
                            log.appendedTo(cause), late ? Outcome.Cause.TIMED_OUT : Outcome.Cause.CRASHED, 0, null),
                    true,
                    false);
        } catch (RuntimeException | Error failure) {
            killWorker(); // Half an answer may be left on the socket.
            requireNotCancelled();
            throw failure;
        } finally {
            if (timeout != null) {
                timeout.cancel(false);
            }
        }
    }

    private WorkerProcess ensureWorker() {
        requireNotCancelled();
        WorkerProcess process = worker;
        if (process == null) {
            try {
                process = WorkerProcess.start(folder, log);
            } catch (IOException failure) {
                requireNotCancelled();
                throw new UncheckedIOException(new IOException(
                        log.appendedTo("a worker process did not start: " + Hints.cause(failure)), failure));
            }
            worker = process;
            loaded = null;
            if (cancellation.isDone()) {
                killWorker();
            }
            requireNotCancelled();
        }
        return process;
    }

    private void load(WorkerProtocol protocol, WorkerPlan plan) throws IOException {
        if (!plan.equals(loaded)) {
            protocol.writeLong(WorkerProtocol.PLAN);
            protocol.writeObject(plan);
            protocol.flush();
            protocol.readLong();
            loaded = plan;
        }
    }

    private Attempt exchange(WorkerProtocol protocol, WorkerPlan plan, WorkerRequest request, boolean logging)
            throws IOException {
        Trace inputs = request.inputs();
        Grid grid = inputs.grid();
        protocol.writeLong(WorkerProtocol.RUN);
        protocol.writeLong(grid.step().numerator());
        protocol.writeLong(grid.step().denominator());
        protocol.writeLong(grid.rows());
        for (String name : plan.inputs()) {
            protocol.writeColumn(inputs.column(name));
        }
        boolean overridden = !request.overrides().equals(WorkerRequest.Overrides.NONE);
        protocol.writeBoolean(overridden);
        if (overridden) {
            protocol.writeObject(request.overrides());
        }
        protocol.writeLong(request.sharedRows());
        protocol.writeBoolean(logging);
        protocol.flush();

        boolean completed = protocol.readLong() == WorkerProtocol.COMPLETED;
        boolean reusable = protocol.readBoolean();
        Outcome outcome;
        if (completed) {
            var outputs = new LinkedHashMap<String, double[]>();
            for (String name : plan.outputs()) {
                outputs.put(name, protocol.readColumn(grid.rows()));
            }
            outcome = new Outcome.Completed(new Trace(grid, outputs));
        } else {
            Outcome.Aborted failure = protocol.readObject(Outcome.Aborted.class);
            outcome = new Outcome.Aborted(
                    log.appendedTo(failure.message()), failure.cause(), failure.rows(), failure.end());
        }
        boolean lacksReason = !completed && protocol.readBoolean();
        if (!reusable) {
            killWorker();
        }
        return new Attempt(outcome, !completed && !reusable, lacksReason);
    }

    private void requireNotCancelled() {
        if (cancellation.isDone()) {
            throw new CancellationException();
        }
    }

    private void killWorker() {
        WorkerProcess process = worker;
        worker = null;
        if (process != null) {
            process.kill();
        }
    }

    /** Lets an idle worker go. The next simulation starts a new one. */
    void recycle() {
        WorkerProcess process = worker;
        if (process != null) {
            process.release();
        }
        killWorker();
    }

    /** Ends the worker for good. Safe on any thread. */
    void cancel() {
        cancellation.complete(true);
        killWorker();
    }
}
