package org.tspec.keras.internal.mutation;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Threads that share out numbered tasks, while their owner's thread reports the progress and hears of a cancellation. */
public final class ParallelTasks implements AutoCloseable {
    private static final long REPORT_MILLISECONDS = 100;

    private final int size;
    private final ExecutorService threads;
    private volatile boolean closed;

    public ParallelTasks(int size) {
        this.size = size;
        threads = Executors.newFixedThreadPool(size);
    }

    /** The results in the order of the numbers. {@code report} gets how many are done, and may throw. */
    public <T> List<T> map(int tasks, IntFunction<T> task, IntConsumer report) {
        var results = new AtomicReferenceArray<T>(tasks);
        var next = new AtomicInteger();
        var done = new AtomicInteger();
        Runnable work = () -> {
            for (int number = next.getAndIncrement(); number < tasks; number = next.getAndIncrement()) {
                requireWanted();
                results.set(number, task.apply(number));
                done.incrementAndGet();
            }
        };
        report.accept(0);
        List<Future<?>> workers = new ArrayList<>();
        IntStream.range(0, Math.min(size, tasks)).forEach(_ -> workers.add(threads.submit(work)));
        workers.forEach(worker -> await(worker, () -> report.accept(done.get())));
        return IntStream.range(0, tasks).mapToObj(results::get).toList();
    }

    /** Starts a task beside the others. Asking for its result waits for it. */
    <T> Supplier<T> ahead(Supplier<T> task) {
        Future<T> future = threads.submit(task::get);
        return () -> await(future, () -> {});
    }

    /** For a long task to call now and then: throws once the owner has given up. */
    public void requireWanted() {
        if (closed) {
            throw new CancellationException();
        }
    }

    private static <T> T await(Future<T> future, Runnable report) {
        while (true) {
            try {
                return future.get(REPORT_MILLISECONDS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException _) {
                report.run();
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            } catch (ExecutionException failure) {
                if (failure.getCause() instanceof Error error) {
                    throw error;
                }
                throw failure.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(failure);
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        threads.close();
    }
}
