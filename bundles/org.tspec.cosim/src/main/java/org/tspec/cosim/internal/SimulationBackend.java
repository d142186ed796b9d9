package org.tspec.cosim.internal;

import java.io.IOException;
import java.util.List;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.Outcome;

/** The worker processes of a pool, on this machine or on a cluster. One batch runs at a time. */
public interface SimulationBackend extends AutoCloseable {
    /** Returns once it can take batches. */
    default void connect() throws IOException, InputException {}

    /**
     * Runs a batch. After {@link #recycle()}, its first request is the first of a new process.
     *
     * @param isolated whether each simulation gets a new process
     */
    List<Outcome> run(WorkerPlan plan, List<WorkerRequest> batch, boolean isolated);

    /** Runs a request, after a batch of the same plan, in a process that has simulated before. */
    Outcome repeat(WorkerPlan plan, WorkerRequest request);

    /** Makes the next batch start in new processes. */
    void recycle();

    /** How many simulations can run at once. */
    int width();

    /** Whether a batch was lost for a reason that lies outside the system under test. */
    default boolean hasLostWork() {
        return false;
    }

    /** Ends every worker for good. Safe on any thread. */
    void cancel();

    @Override
    void close();
}
