package org.tspec.cosim.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.Outcome;
import org.tspec.cosim.Cluster;
import org.tspec.cosim.internal.BatchChunk.Freshness;

/** Cuts batches into chunks, and has the {@link ExecutorWorkerPool}s of a cluster run them. */
public final class ClusterBackend implements SimulationBackend {
    /** A task costs Spark some milliseconds, so short simulations share one until it lasts about this long. */
    private static final long CHUNK_NANOS = 500_000_000;

    /** An executor holds a chunk and its answer in memory, in several copies, for each of its cores. */
    private static final long CHUNK_SAMPLES = 500_000;

    private final DriverProcess driver;
    private final WorkerPlanner planner;
    private long epoch;
    private boolean recycled = true;
    private boolean lostWork;

    /** The plan of the last batch, and how long one of its simulations took. */
    private @Nullable WorkerPlan timed;

    private long simulationNanos;

    /** {@code planner} is the one that makes the plans. */
    public ClusterBackend(Cluster cluster, Path scratch, WorkerPlanner planner) {
        driver = new DriverProcess(cluster, scratch.resolve("spark"));
        this.planner = planner;
    }

    @Override
    public void connect() throws IOException, InputException {
        driver.start();
    }

    @Override
    public List<Outcome> run(WorkerPlan plan, List<WorkerRequest> batch, boolean isolated) {
        if (batch.isEmpty()) {
            return List.of();
        }
        var chunks = new ArrayList<BatchChunk>();
        int size = chunkSize(plan, batch);
        for (int from = 0; from < batch.size(); from += size) {
            Freshness freshness = recycled && from == 0 ? Freshness.NEW_AT_FIRST : Freshness.NONE;
            chunks.add(new BatchChunk(
                    plan,
                    epoch,
                    isolated ? Freshness.NEW_FOR_EACH : freshness,
                    List.copyOf(batch.subList(from, Math.min(batch.size(), from + size)))));
        }
        recycled = false;
        return send(plan, chunks);
    }

    @Override
    public Outcome repeat(WorkerPlan plan, WorkerRequest request) {
        return send(plan, List.of(new BatchChunk(plan, epoch, Freshness.USED, List.of(request))))
                .getFirst();
    }

    private int chunkSize(WorkerPlan plan, List<WorkerRequest> batch) {
        if (!plan.equals(timed)) {
            return 1;
        }
        long rows = batch.stream()
                .mapToLong(request -> request.inputs().grid().rows())
                .max()
                .orElseThrow();
        long samples = rows * (plan.inputs().size() + plan.outputs().size());
        long most = Math.max(1, Math.min(CHUNK_NANOS / (simulationNanos + 1), CHUNK_SAMPLES / (samples + 1)));
        // Every core gets as many chunks as every other.
        long rounds = Math.ceilDiv(batch.size(), most * width());
        return Math.toIntExact(Math.ceilDiv(batch.size(), rounds * width()));
    }

    private List<Outcome> send(WorkerPlan plan, List<BatchChunk> chunks) {
        try {
            var tasks = new ArrayList<byte[]>();
            for (BatchChunk chunk : chunks) {
                tasks.add(Serializer.write(chunk));
            }
            var outcomes = new ArrayList<Outcome>();
            long nanos = 0;
            for (byte[] bytes : driver.run(planner.archives(plan), tasks)) {
                var result = (BatchChunk.Result) Serializer.read(bytes);
                outcomes.addAll(result.outcomes());
                nanos += result.fastestNanos();
            }
            timed = plan;
            simulationNanos = nanos / chunks.size();
            return List.copyOf(outcomes);
        } catch (IOException failure) {
            lostWork = true;
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void recycle() {
        epoch++;
        recycled = true;
    }

    @Override
    public int width() {
        return driver.cores();
    }

    @Override
    public boolean hasLostWork() {
        return lostWork;
    }

    @Override
    public void cancel() {
        driver.stop();
    }

    @Override
    public void close() {
        driver.stop();
    }
}
