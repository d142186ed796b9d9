package org.tspec.keras.internal.mutation;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Waits for an executor's tasks on the job's own thread, where reporting progress throws if the job is cancelled. */
public final class ExecutorTasks {
    private static final long REPORT_MILLISECONDS = 100;

    private ExecutorTasks() {}

    /** The results in the order of the indices. {@code report} gets how many are done; if it throws, tasks are interrupted. */
    public static <T> List<T> map(ExecutorService executor, int count, IntFunction<T> task, IntConsumer report) {
        report.accept(0);
        var done = new AtomicInteger();
        List<Future<T>> futures = IntStream.range(0, count)
                .mapToObj(index -> executor.submit(() -> {
                    T result = task.apply(index);
                    done.incrementAndGet();
                    return result;
                }))
                .toList();
        try {
            // The last comes first, so that this thread does not wake up for each of many short tasks.
            return futures.reversed().stream()
                    .map(future -> await(future, () -> report.accept(done.get())))
                    .toList()
                    .reversed();
        } finally {
            futures.forEach(future -> future.cancel(true));
        }
    }

    /** For a long task to call now and then. */
    public static void checkInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }

    static <T> T await(Future<T> future, Runnable report) {
        while (true) {
            try {
                return future.get(REPORT_MILLISECONDS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException _) {
                report.run();
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            } catch (ExecutionException failure) {
                throw ExceptionUtils.<RuntimeException>asRuntimeException(failure.getCause());
            }
        }
    }
}
