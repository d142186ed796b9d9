package org.tspec.cosim.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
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

    /** The first request is the first that the first slot takes. Even after a failure, every slot is idle when it returns. */
    @Override
    public List<Outcome> run(WorkerPlan plan, List<WorkerRequest> batch, boolean isolated) {
        var outcomes = new Outcome[batch.size()];
        int busy = Math.min(slots.size(), batch.size());
        var next = new AtomicInteger(busy);
        runAll(IntStream.range(0, busy)
                .mapToObj(first -> Executors.callable(() -> {
                    WorkerSlot slot = slots.get(first);
                    try {
                        for (int index = first; index < outcomes.length; index = next.getAndIncrement()) {
                            if (isolated) {
                                slot.recycle();
                            }
                            outcomes[index] = slot.simulate(plan, batch.get(index));
                        }
                    } finally {
                        next.set(outcomes.length); // After a failure, the other slots take no more.
                    }
                }))
                .toList());
        return List.of(outcomes);
    }

    private void runAll(List<Callable<Object>> tasks) {
        try {
            for (Future<Object> task : threads.invokeAll(tasks)) {
                task.get();
            }
        } catch (ExecutionException wrapped) {
            throw ExceptionUtils.asRuntimeException(Objects.requireNonNull(wrapped.getCause()));
        } catch (InterruptedException _) {
            cancel();
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    @Override
    public Outcome repeat(WorkerPlan plan, WorkerRequest request) {
        return run(plan, List.of(request), false).getFirst();
    }

    @Override
    public int width() {
        return slots.size();
    }

    @Override
    public void recycle() {
        slots.forEach(WorkerSlot::recycle);
    }

    @Override
    public void cancel() {
        slots.forEach(WorkerSlot::cancel);
    }

    @Override
    public void close() {
        recycle();
        cancel();
        threads.shutdownNow();
        timer.shutdownNow();
    }
}
