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
    private Set<String> touched = Set.of();

    WorkerSlot(Path folder, ScheduledExecutorService timer) {
        this.folder = folder;
        this.log = new WorkerLog(folder.resolve("worker.log"));
        this.timer = timer;
    }

    /**
     * Simulates. A failure counts only if it happens in a new worker: one in a used worker may be due to what ran there
     * before, and that depends on the number of workers.
     */
    Outcome simulate(WorkerPlan plan, WorkerRequest order) {
        if (!wouldReuse(plan, order)) {
            dismiss();
        }
        touched = order.touched();
        boolean used = worker != null;
        // Whoever logs the calls wants the messages too, and no call twice.
        boolean logging =
                plan.units().stream().anyMatch(unit -> !unit.fmu().callLog().isEmpty());
        Attempt attempt = attempt(plan, order, logging);
        if (used && attempt.suspect()) {
            attempt = attempt(plan, order, logging);
        }
        return attempt.lacksReason() && attempt.outcome() instanceof Outcome.Aborted failure
                ? withReason(failure, plan, order)
                : attempt.outcome();
    }

    /** Repeats a failed simulation with the FMUs' logging on. That counts only if it fails in the same place. */
    private Outcome withReason(Outcome.Aborted failure, WorkerPlan plan, WorkerRequest order) {
        return attempt(plan, order, true).outcome() instanceof Outcome.Aborted again
                        && again.cause() == failure.cause()
                        && again.rows() == failure.rows()
                ? again
                : failure;
    }

    /** Whether the order would run in a worker that has simulated before. */
    boolean wouldReuse(WorkerPlan plan, WorkerRequest order) {
        return worker != null && plan.equals(loaded) && order.touched().containsAll(touched);
    }

    /** {@code suspect} means that the worker failed in a way that wear could explain, and has been ended.
     * {@code lacksReason} means that an FMU refused a call, and did not say why. */
    private record Attempt(Outcome outcome, boolean suspect, boolean lacksReason) {}

    private Attempt attempt(WorkerPlan plan, WorkerRequest order, boolean logging) {
        WorkerProcess process = ready();
        var timedOut = new AtomicBoolean();
        Future<?> alarm = null;
        try {
            load(process.wire(), plan);
            alarm = timer.schedule(
                    () -> {
                        timedOut.set(true);
                        process.kill();
                    },
                    plan.timeoutNanos(),
                    TimeUnit.NANOSECONDS);
            return exchange(process.wire(), plan, order, logging);
        } catch (IOException _) {
            int status = process.exitStatus();
            retire();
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
                    : log.causeOfDeath(status);
            return new Attempt(
                    new Outcome.Aborted(log.appendedTo(cause), late ? Outcome.Cause.TIMED_OUT : Outcome.Cause.CRASHED),
                    true,
                    false);
        } catch (RuntimeException | Error failure) {
            retire(); // Half an answer may be left on the wire.
            requireNotCancelled();
            throw failure;
        } finally {
            if (alarm != null) {
                alarm.cancel(false);
            }
        }
    }

    private WorkerProcess ready() {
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
                retire();
            }
            requireNotCancelled();
        }
        return process;
    }

    private void load(WorkerProtocol wire, WorkerPlan plan) throws IOException {
        if (!plan.equals(loaded)) {
            wire.writeLong(WorkerProtocol.PLAN);
            wire.writePlan(plan);
            wire.flush();
            wire.readLong();
            loaded = plan;
        }
    }

    private Attempt exchange(WorkerProtocol wire, WorkerPlan plan, WorkerRequest order, boolean logging)
            throws IOException {
        Trace inputs = order.inputs();
        Grid grid = inputs.grid();
        wire.writeLong(WorkerProtocol.RUN);
        wire.writeLong(grid.step().numerator());
        wire.writeLong(grid.step().denominator());
        wire.writeLong(grid.rows());
        for (String name : plan.inputs()) {
            wire.writeColumn(inputs.column(name));
        }
        wire.writeSettings(order.settings());
        wire.writeRewirings(order.rewirings());
        wire.writeLong(order.sharedRows());
        wire.writeAgent(order.agent());
        wire.writeLong(logging ? 1 : 0);
        wire.flush();

        boolean completed = wire.readLong() == WorkerProtocol.COMPLETED;
        boolean reusable = wire.readLong() != 0;
        Outcome outcome;
        if (completed) {
            var outputs = new LinkedHashMap<String, double[]>();
            for (String name : plan.outputs()) {
                outputs.put(name, wire.readColumn(grid.rows()));
            }
            outcome = new Outcome.Completed(new Trace(grid, outputs));
        } else {
            Outcome.Aborted failure = wire.readFailure();
            outcome = new Outcome.Aborted(
                    log.appendedTo(failure.message()), failure.cause(), failure.rows(), failure.end());
        }
        boolean lacksReason = !completed && wire.readLong() != 0;
        if (!reusable) {
            retire();
        }
        return new Attempt(outcome, !completed && !reusable, lacksReason);
    }

    private void requireNotCancelled() {
        if (cancellation.isDone()) {
            throw new CancellationException();
        }
    }

    private void retire() {
        WorkerProcess process = worker;
        worker = null;
        if (process != null) {
            process.kill();
        }
    }

    /** Lets an idle worker go. The next simulation starts a new one. */
    void dismiss() {
        WorkerProcess process = worker;
        if (process != null) {
            process.release();
        }
        retire();
    }

    /** Ends the worker for good. Safe on any thread. */
    void cancel() {
        cancellation.complete(true);
        retire();
    }
}
