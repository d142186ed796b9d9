package org.tspec.forecast.internal.program;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Calls a program for many threads: no more than so many calls at once, and no call twice. */
public final class ProgramClient {
    private final ProgramUnderTest program;
    private final Set<Capability> offers;
    private final Semaphore slots;
    private final Map<ProgramRequest, FutureTask<ProgramReply>> replies = new ConcurrentHashMap<>();
    private final AtomicInteger calls = new AtomicInteger();
    private final AtomicInteger trainings = new AtomicInteger();

    public ProgramClient(ProgramUnderTest program, int parallelism) throws ProgramFailure {
        this.program = program;
        offers = program.describe();
        slots = new Semaphore(parallelism, true);
    }

    public boolean offers(Capability capability) {
        return offers.contains(capability);
    }

    /** The reply that an equal call got, or else a new one. */
    public ProgramReply call(ProgramRequest call) throws ProgramFailure {
        FutureTask<ProgramReply> reply = replies.computeIfAbsent(call, _ -> new FutureTask<>(() -> callOnce(call)));
        reply.run();
        return result(reply);
    }

    /** For a call that will not come again, and so is not kept. */
    public ProgramReply callOnce(ProgramRequest call) throws ProgramFailure {
        try {
            slots.acquire();
        } catch (InterruptedException _) {
            throw new CancellationException();
        }
        try {
            calls.incrementAndGet();
            trainings.addAndGet(call.verb() == Capability.TRAIN ? 1 : 0);
            return program.answer(call);
        } finally {
            slots.release();
        }
    }

    public int calls() {
        return calls.get();
    }

    public int trainings() {
        return trainings.get();
    }

    /** Does all tasks at once. Of their failures, that of the first in the list is thrown. */
    public static <T> List<T> inParallel(List<Callable<T>> tasks) throws ProgramFailure {
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            var results = new ArrayList<T>();
            for (Future<T> task : threads.invokeAll(tasks)) {
                results.add(result(task));
            }
            return results;
        } catch (InterruptedException _) {
            throw new CancellationException();
        }
    }

    /** Waits for a task, and throws what it threw. */
    public static <T> T result(Future<T> task) throws ProgramFailure {
        try {
            return task.get();
        } catch (InterruptedException _) {
            throw new CancellationException();
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof ProgramFailure cause) {
                throw cause;
            }
            throw ExceptionUtils.<RuntimeException>asRuntimeException(failure.getCause());
        }
    }
}
