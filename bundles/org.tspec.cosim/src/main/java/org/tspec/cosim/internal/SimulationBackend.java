package org.tspec.cosim.internal;

import java.io.IOException;
import java.util.List;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.Outcome;

/** The worker processes of a pool, on this machine or on a cluster. One batch runs at a time. */
public sealed interface SimulationBackend extends AutoCloseable permits LocalBackend, ClusterBackend {
    /** Returns once it can take batches. */
    default void connect() throws IOException, InputException {}

    /**
     * Runs a batch. After {@link #dismiss()}, its first order is the first of a new process.
     *
     * @param isolated whether each simulation gets a new process
     */
    List<Outcome> run(WorkerPlan plan, List<WorkerRequest> batch, boolean isolated);

    /** Runs an order, after a batch of the same plan, in a process that has simulated before. */
    Outcome repeat(WorkerPlan plan, WorkerRequest order);

    /** Makes the next batch start in new processes. */
    void dismiss();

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
