package org.tspec.core.simulation;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Trace;

/** How one simulation ended. */
public sealed interface Outcome extends Serializable {
    /** It ran to the last row. The outputs may still hold NaN. */
    record Completed(Trace outputs) implements Outcome {}

    /**
     * It crashed, hung, reported an error or ended early.
     *
     * @param message what happened, with the end of the FMU's log on further lines
     * @param rows how many rows it got through; 0 if it failed to initialise, crashed or timed out
     * @param end where a model that ran alone ended the run, if that was between two rows
     */
    record Aborted(
            String message, Cause cause, int rows, @Nullable Moment end) implements Outcome {
        /** A run of which nothing is left. */
        public Aborted(String message, Cause cause) {
            this(message, cause, 0, null);
        }
    }

    /** The value of each output at one time. That of a string or a binary is its index in {@code texts}. */
    record Moment(long nanos, Map<String, Double> outputs, List<String> texts) implements Serializable {}

    /** Why a simulation was aborted. */
    enum Cause {
        /** An FMU's library did not load on this machine, or gave no instance. */
        NOT_LOADED,

        /** An FMU reported an error, or could not be integrated. */
        FAILED,

        /** A model chose to stop. */
        ENDED_BY_MODEL,

        /** The wall time ran out. */
        TIMED_OUT,

        /** The worker process died. */
        CRASHED
    }
}
