package org.tspec.cosim;

import org.tspec.core.trace.TimeWindow;
import org.tspec.fmi.coupling.Endpoint;

/** A disturbance of what an input of an FMU receives, in the rows of a window. */
public record InjectedFault(Endpoint target, Kind kind, double amount, TimeWindow window) {
    /** What a fault does. Faults on one input act in this order. */
    public enum Kind {
        /** Passes on the value of {@code amount} seconds before, a multiple of the step. */
        DELAY,
        GAIN,
        OFFSET,
        /** Adds Gaussian noise whose standard deviation is {@code amount}. */
        NOISE,
        /** Keeps the value of the window's first row. */
        STUCK,
        STUCK_AT
    }
}
