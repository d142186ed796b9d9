package org.tspec.cosim.internal;

import java.io.Serializable;
import java.util.List;
import org.tspec.core.simulation.Outcome;

/**
 * A part of a batch on its way to an {@link ExecutorWorkerPool}, where one worker runs it in order.
 *
 * @param plan with the paths of the machine that sends it
 * @param epoch a worker that has simulated in another epoch is not used
 */
record BatchChunk(WorkerPlan plan, long epoch, Freshness freshness, List<WorkerRequest> requests)
        implements Serializable {
    /** What the requests ask of their worker. Nobody can choose which worker a chunk meets, so it must say. */
    enum Freshness {
        NONE,

        /** The first request needs a new process. */
        NEW_AT_FIRST,

        /** Each request needs a new process. */
        NEW_FOR_EACH,

        /** The process must have simulated before. */
        USED
    }

    /**
     * What comes back.
     *
     * @param fastestNanos the wall time of the fastest simulation, which is least likely to include a worker's start
     */
    record Result(List<Outcome> outcomes, long fastestNanos) implements Serializable {}
}
