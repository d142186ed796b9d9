package org.tspec.cosim.internal;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.tspec.core.simulation.Outcome;
import org.tspec.io.scratch.ScratchFolder;

/**
 * The workers of one executor of a cluster. The add-on loads this class from the command's jar, apart from Spark's
 * libraries, and knows it only by its constructor and its interfaces. Any number of threads may call it at once, and
 * each gets a worker.
 */
public final class ExecutorWorkerPool implements BiFunction<List<Path>, byte[], byte[]>, Closeable {
    private final ScratchFolder scratch;
    private final WorkerPlanner planner;
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, Thread.ofPlatform().daemon().factory());
    private final List<WorkerSlot> slots = new ArrayList<>();
    private final Deque<IdleSlot> idle = new ArrayDeque<>();
    private boolean closed;

    /** A slot, and the epoch of the last chunk that it ran. */
    private record IdleSlot(WorkerSlot slot, long epoch) {}

    /** {@code classPath} has the jars that it was loaded from. */
    public ExecutorWorkerPool(List<Path> classPath) throws IOException {
        scratch = new ScratchFolder(ScratchFolder.systemTemp(), "tspec-");
        Path folder = scratch.path();
        planner = new WorkerPlanner(folder);
        timer.setRemoveOnCancelPolicy(true);
        // Workers would otherwise get this process's class path, which is Spark's.
        String jars = classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        Path options = Files.writeString(
                folder.resolve("worker.options"),
                "-cp \"" + jars.replace("\\", "\\\\").replace("\"", "\\\"") + "\"",
                Charset.forName(System.getProperty("native.encoding")));
        System.setProperty("tspec.worker.options", options.toString());
    }

    /**
     * Answers a {@link BatchChunk} with a {@link BatchChunk.Result}. Whatever an FMU does is an outcome in that.
     *
     * @param archives the FMU of each of the plan's units
     * @throws UncheckedIOException if this machine cannot run the plan
     */
    @Override
    public byte[] apply(List<Path> archives, byte[] bytes) {
        try {
            var chunk = (BatchChunk) Serializer.read(bytes);
            WorkerPlan plan = relocate(chunk.plan(), archives);
            WorkerSlot slot = take(chunk.epoch());
            try {
                return Serializer.write(result(chunk, plan, slot));
            } finally {
                release(new IdleSlot(slot, chunk.epoch()));
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static BatchChunk.Result result(BatchChunk chunk, WorkerPlan plan, WorkerSlot slot) {
        var outcomes = new ArrayList<Outcome>();
        long fastest = Long.MAX_VALUE;
        for (WorkerRequest request : chunk.requests()) {
            switch (chunk.freshness()) {
                case NONE -> {}
                case NEW_AT_FIRST -> {
                    if (outcomes.isEmpty()) {
                        slot.recycle();
                    }
                }
                case NEW_FOR_EACH -> slot.recycle();
                case USED -> {
                    if (!slot.wouldReuse(plan, request)) {
                        var _ = slot.simulate(plan, request);
                    }
                }
            }
            long start = System.nanoTime();
            outcomes.add(slot.simulate(plan, request));
            fastest = Math.min(fastest, System.nanoTime() - start);
        }
        return new BatchChunk.Result(outcomes, fastest);
    }

    private WorkerPlan relocate(WorkerPlan plan, List<Path> archives) throws IOException {
        synchronized (planner) {
            return planner.relocate(plan, archives);
        }
    }

    private WorkerSlot take(long epoch) {
        IdleSlot found = pop(epoch);
        if (found.epoch() != epoch) {
            found.slot().recycle();
        }
        return found.slot();
    }

    private synchronized IdleSlot pop(long epoch) {
        if (closed) {
            throw new CancellationException();
        }
        if (idle.isEmpty()) {
            slots.add(new WorkerSlot(scratch.path().resolve("w" + slots.size()), timer));
            return new IdleSlot(slots.getLast(), epoch);
        }
        return idle.pop();
    }

    private synchronized void release(IdleSlot slot) {
        idle.push(slot);
    }

    /** Ends every worker. A chunk that is under way gets no answer, and so is not taken for a crash. */
    @Override
    public synchronized void close() throws IOException {
        closed = true;
        slots.forEach(WorkerSlot::cancel);
        timer.shutdownNow();
        scratch.close();
    }
}
