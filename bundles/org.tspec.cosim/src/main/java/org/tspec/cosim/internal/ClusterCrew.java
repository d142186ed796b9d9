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
import org.tspec.cosim.internal.Parcel.Demand;

/** Cuts batches into parcels, and has the {@link Outpost}s of a cluster run them. */
public final class ClusterCrew implements Workforce {
    /** A task costs Spark some milliseconds, so short simulations share one until it lasts about this long. */
    private static final long PARCEL_NANOS = 500_000_000;

    /** An executor holds a parcel and its answer in memory, in several copies, for each of its cores. */
    private static final long PARCEL_SAMPLES = 500_000;

    private final DriverProcess driver;
    private final Planner planner;
    private long epoch;
    private boolean dismissed = true;
    private boolean lostWork;

    /** The plan of the last batch, and how long one of its simulations took. */
    private @Nullable Plan timed;

    private long simulationNanos;

    /** {@code planner} is the one that makes the plans. */
    public ClusterCrew(Cluster cluster, Path scratch, Planner planner) {
        driver = new DriverProcess(cluster, scratch.resolve("spark"));
        this.planner = planner;
    }

    @Override
    public void connect() throws IOException, InputException {
        driver.start();
    }

    @Override
    public List<Outcome> run(Plan plan, List<Order> batch, boolean isolated) {
        if (batch.isEmpty()) {
            return List.of();
        }
        var parcels = new ArrayList<Parcel>();
        int size = parcelSize(plan, batch);
        for (int from = 0; from < batch.size(); from += size) {
            Demand demand = dismissed && from == 0 ? Demand.NEW_AT_FIRST : Demand.NONE;
            parcels.add(new Parcel(
                    plan,
                    epoch,
                    isolated ? Demand.NEW_FOR_EACH : demand,
                    List.copyOf(batch.subList(from, Math.min(batch.size(), from + size)))));
        }
        dismissed = false;
        return send(plan, parcels);
    }

    @Override
    public Outcome repeat(Plan plan, Order order) {
        return send(plan, List.of(new Parcel(plan, epoch, Demand.USED, List.of(order))))
                .getFirst();
    }

    private int parcelSize(Plan plan, List<Order> batch) {
        if (!plan.equals(timed)) {
            return 1;
        }
        long rows = batch.stream()
                .mapToLong(order -> order.inputs().grid().rows())
                .max()
                .orElseThrow();
        long samples = rows * (plan.inputs().size() + plan.outputs().size());
        long most = Math.max(1, Math.min(PARCEL_NANOS / (simulationNanos + 1), PARCEL_SAMPLES / (samples + 1)));
        // Every core gets as many parcels as every other.
        long rounds = Math.ceilDiv(batch.size(), most * width());
        return Math.toIntExact(Math.ceilDiv(batch.size(), rounds * width()));
    }

    private List<Outcome> send(Plan plan, List<Parcel> parcels) {
        try {
            var tasks = new ArrayList<byte[]>();
            for (Parcel parcel : parcels) {
                tasks.add(Serial.write(parcel));
            }
            var outcomes = new ArrayList<Outcome>();
            long nanos = 0;
            for (byte[] bytes : driver.run(planner.archives(plan), tasks)) {
                var answer = (Parcel.Answer) Serial.read(bytes);
                outcomes.addAll(answer.outcomes());
                nanos += answer.fastestNanos();
            }
            timed = plan;
            simulationNanos = nanos / parcels.size();
            return List.copyOf(outcomes);
        } catch (IOException failure) {
            lostWork = true;
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void dismiss() {
        epoch++;
        dismissed = true;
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
