package org.tspec.cosim;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.tspec.core.scratch.ScratchFolder;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.cosim.internal.Plan;
import org.tspec.cosim.internal.Planner;
import org.tspec.cosim.internal.WorkerSlot;

/**
 * Runs simulations in worker processes, so that a crash or a hang costs one simulation and no more. Workers start when
 * they are first needed and end with the pool or with this process. One batch runs at a time.
 */
public final class WorkerPool implements AutoCloseable {
    private final ScratchFolder scratch;
    private final Planner planner;
    private final List<WorkerSlot> slots = new ArrayList<>();
    private final ExecutorService threads =
            Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, Thread.ofPlatform().daemon().factory());

    /** A pool of at most {@code size} workers, with its temporary files in a new folder in {@code temp}. */
    public WorkerPool(int size, Path temp) throws IOException {
        scratch = new ScratchFolder(temp, "tspec-");
        planner = new Planner(scratch.path());
        timer.setRemoveOnCancelPolicy(true);
        for (int index = 0; index < size; index++) {
            slots.add(new WorkerSlot(scratch.path().resolve("w" + index), timer));
        }
    }

    /** Unpacks the system's FMUs, unless an earlier system had the same. */
    public Simulator simulator(SystemModel system) throws IOException {
        Plan plan = planner.plan(system);
        return new Simulator() {
            @Override
            public Ports ports() {
                return system.ports();
            }

            @Override
            public List<Outcome> simulate(List<Stimulus> batch) {
                return run(plan, batch);
            }
        };
    }

    private List<Outcome> run(Plan plan, List<Stimulus> batch) {
        var outcomes = new Outcome[batch.size()];
        var next = new AtomicInteger();
        List<Future<?>> running = new ArrayList<>();
        for (WorkerSlot slot : slots.subList(0, Math.min(slots.size(), batch.size()))) {
            running.add(threads.submit(() -> {
                for (int index = next.getAndIncrement(); index < outcomes.length; index = next.getAndIncrement()) {
                    outcomes[index] = slot.simulate(plan, batch.get(index));
                }
            }));
        }
        Throwable failure = null;
        for (Future<?> work : running) {
            try {
                work.get();
            } catch (ExecutionException wrapped) {
                next.set(outcomes.length);
                failure = wrapped.getCause();
            } catch (InterruptedException _) {
                cancel();
                Thread.currentThread().interrupt();
                failure = new CancellationException();
            }
        }
        return switch (failure) {
            case null -> List.of(outcomes);
            case RuntimeException unchecked -> throw unchecked;
            case Error error -> throw error;
            default -> throw new IllegalStateException(failure);
        };
    }

    /** Ends every worker now. Running and later batches throw {@link CancellationException}. Safe on any thread. */
    public void cancel() {
        slots.forEach(WorkerSlot::cancel);
    }

    @Override
    public void close() throws IOException {
        cancel();
        threads.shutdownNow();
        timer.shutdownNow();
        scratch.close();
    }
}
