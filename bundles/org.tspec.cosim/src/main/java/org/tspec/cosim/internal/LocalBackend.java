package org.tspec.cosim.internal;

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
import org.tspec.core.simulation.Outcome;

/** The slots of a pool, and the threads that feed them. */
public final class LocalBackend implements SimulationBackend {
    private final List<WorkerSlot> slots = new ArrayList<>();
    private final ExecutorService threads =
            Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, Thread.ofPlatform().daemon().factory());

    public LocalBackend(int size, Path scratch) {
        timer.setRemoveOnCancelPolicy(true);
        for (int index = 0; index < size; index++) {
            slots.add(new WorkerSlot(scratch.resolve("w" + index), timer));
        }
    }

    /** The first order is the first that the first slot takes. */
    @Override
    public List<Outcome> run(WorkerPlan plan, List<WorkerRequest> batch, boolean isolated) {
        var outcomes = new Outcome[batch.size()];
        int busy = Math.min(slots.size(), batch.size());
        var next = new AtomicInteger(busy);
        List<Future<?>> running = new ArrayList<>();
        for (int place = 0; place < busy; place++) {
            WorkerSlot slot = slots.get(place);
            int first = place;
            running.add(threads.submit(() -> {
                for (int index = first; index < outcomes.length; index = next.getAndIncrement()) {
                    if (isolated) {
                        slot.dismiss();
                    }
                    outcomes[index] = slot.simulate(plan, batch.get(index));
                }
            }));
        }
        await(running, () -> next.set(outcomes.length));
        return List.of(outcomes);
    }

    @Override
    public Outcome repeat(WorkerPlan plan, WorkerRequest order) {
        return run(plan, List.of(order), false).getFirst();
    }

    /** Waits for all the work, also after a failure, so that no slot is still busy when the next batch comes. */
    private void await(List<Future<?>> running, Runnable onFailure) {
        Throwable failure = null;
        for (Future<?> work : running) {
            try {
                work.get();
            } catch (ExecutionException wrapped) {
                onFailure.run();
                failure = wrapped.getCause();
            } catch (InterruptedException _) {
                cancel();
                Thread.currentThread().interrupt();
                failure = new CancellationException();
            }
        }
        switch (failure) {
            case null -> {}
            case RuntimeException unchecked -> throw unchecked;
            case Error error -> throw error;
            default -> throw new IllegalStateException(failure);
        }
    }

    @Override
    public int width() {
        return slots.size();
    }

    @Override
    public void dismiss() {
        slots.forEach(WorkerSlot::dismiss);
    }

    @Override
    public void cancel() {
        slots.forEach(WorkerSlot::cancel);
    }

    @Override
    public void close() {
        dismiss();
        cancel();
        threads.shutdownNow();
        timer.shutdownNow();
    }
}
