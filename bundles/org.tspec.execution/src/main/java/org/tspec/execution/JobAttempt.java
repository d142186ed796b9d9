package org.tspec.execution;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.JobKinds;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.job.Progress;
import org.tspec.core.job.TraceStore;
import org.tspec.core.result.Findings;
import org.tspec.core.result.JobResult;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.execution.internal.JobRecord;

/**
 * One job on its way to a result. It is planned and reported on the thread of the run, and may run on another. Whatever
 * stops it leaves the other jobs to run.
 */
final class JobAttempt {
    private final PlannedJob job;
    private final JobRecord record;
    private final TraceStore traces;
    private final Environment environment;
    private final JobContext context;

    /** What it has reported from another thread. An empty one is the last. */
    private final BlockingQueue<Optional<Consumer<Progress>>> reports = new LinkedBlockingQueue<>();

    private final CompletableFuture<Findings> findings = new CompletableFuture<>();
    private @Nullable Progress shown;
    private @Nullable JobPlan plan;
    private volatile boolean detached;
    private long earlierSimulations;
    private long nanos;

    /**
     * What the jobs of a run share.
     *
     * @param traces the folder to which the paths of traces are relative
     * @param finished the findings of the jobs that have been reported
     * @param stopped whether the run is to end
     * @param awaitEarlier reports all jobs before this one
     */
    record Environment(
            RunRequest request,
            SimulatorFactory simulators,
            Path traces,
            Map<PlannedJob, Findings> finished,
            LongSupplier nanoClock,
            BooleanSupplier stopped,
            Runnable interrupt,
            Runnable awaitEarlier,
            RunListener listener) {}

    JobAttempt(PlannedJob job, JobRecord record, TraceStore traces, Environment environment) {
        this.job = job;
        this.record = record;
        this.traces = traces;
        this.environment = environment;
        context = new JobContext(
                environment.request().seed(),
                environment.request().workers(),
                this::report,
                record.recording(traces),
                record.journal(),
                environment.nanoClock());
    }

    PlannedJob job() {
        return job;
    }

    /** A job that is busy without simulating hears of an end here. */
    private void report(long done, long total, String note) {
        if (environment.stopped().getAsBoolean()) {
            throw new CancellationException();
        }
        if (detached) {
            reports.add(Optional.of(progress -> progress.report(done, total, note)));
        } else {
            display().report(done, total, note);
        }
    }

    private Progress display() {
        if (shown == null) {
            shown = environment.listener().started(job.name());
        }
        return shown;
    }

    /** Takes its findings from the checkpoint, or makes its plan. Returns whether it is to run beside others. */
    boolean prepare() {
        guarded(() -> {
            Optional<Findings> earlier = record.restore(traces);
            if (earlier.isPresent()) {
                findings.complete(earlier.get());
            } else {
                plan = plan(job, context);
            }
        });
        return plan != null && plan.isSmall();
    }

    /** A job that this one takes from, and that has not run, is run as a part of it. */
    private JobPlan plan(PlannedJob planned, JobContext own) throws IOException, InputException {
        PlannedJob.FindingsSource others = other -> {
            long start = environment.nanoClock().getAsLong();
            environment.awaitEarlier().run();
            nanos -= environment.nanoClock().getAsLong() - start;
            Findings found = environment.finished().get(other);
            if (found == null) {
                JobContext part = own.prefixed(other.name() + "-");
                found = JobKinds.run(plan(other, part), environment.simulators(), part);
                earlierSimulations += found.simulations();
            }
            return found;
        };
        RunRequest request = environment.request();
        return planned.plan(new PlannedJob.Context(
                request.seed(), request.only(), request.overrides(), others, environment.traces()));
    }

    /** Has it run on another thread, unless it does already. */
    void start(Executor threads) {
        if (detached) {
            return;
        }
        detached = true;
        threads.execute(() -> {
            try {
                run();
            } catch (RuntimeException | Error unexpected) {
                findings.completeExceptionally(unexpected);
            } finally {
                reports.add(Optional.empty());
            }
        });
    }

    private void run() {
        JobPlan ready = plan;
        if (ready != null) {
            guarded(() -> {
                Findings found =
                        JobKinds.run(ready, environment.simulators(), context).plusSimulations(earlierSimulations);
                record.finish(found);
                findings.complete(found);
            });
        }
    }

    /** Shows its progress until it is over. It runs now, unless it was {@linkplain #start started}. */
    JobResult await() {
        Progress progress = display();
        if (detached) {
            Stream.generate(this::nextReport)
                    .takeWhile(Optional::isPresent)
                    .forEach(report -> report.orElseThrow().accept(progress));
        } else {
            run();
        }
        if (findings.isCompletedExceptionally()) {
            throw ExceptionUtils.asRuntimeException(findings.exceptionNow());
        }
        return new JobResult(
                job.name(),
                job.kind(),
                job.position(),
                job.signals().orElse(null),
                job.definition(),
                findings.join(),
                Duration.ofNanos(nanos),
                job.tags());
    }

    private Optional<Consumer<Progress>> nextReport() {
        try {
            return reports.take();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    private interface Work {
        void run() throws IOException, InputException;
    }

    private void guarded(Work work) {
        long start = environment.nanoClock().getAsLong();
        try {
            if (environment.stopped().getAsBoolean()) {
                fail("the run was interrupted before this job began");
            } else {
                work.run();
            }
        } catch (CancellationException _) {
            environment.interrupt().run();
            fail("the job was interrupted");
        } catch (InputException failure) {
            findings.complete(Findings.error(failure));
        } catch (IOException failure) {
            fail("the job could not be prepared: " + Hints.cause(failure));
        } catch (UncheckedIOException failure) {
            fail("the job could not be completed: " + Hints.cause(Objects.requireNonNull(failure.getCause())));
        } catch (OutOfMemoryError _) {
            fail(
                    "the job ran out of memory; shorten it, lengthen the timestep, or give Java more with TSPEC_JAVA_OPTIONS=-Xmx16g");
        }
        nanos += environment.nanoClock().getAsLong() - start;
    }

    private void fail(String message) {
        findings.complete(Findings.error(message));
    }
}
