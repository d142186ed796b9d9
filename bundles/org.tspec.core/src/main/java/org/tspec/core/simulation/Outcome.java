package org.tspec.core.simulation;

import org.tspec.core.trace.Trace;

/** How one simulation ended. */
public sealed interface Outcome {
    /** It ran to the last row. The outputs may still hold NaN. */
    record Completed(Trace outputs) implements Outcome {}

    /**
     * It crashed, hung, reported an error or ended early.
     *
     * @param message what happened, with the end of the FMU's log on further lines
     */
    record Aborted(String message) implements Outcome {}
}
