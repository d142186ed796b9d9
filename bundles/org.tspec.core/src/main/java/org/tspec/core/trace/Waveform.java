package org.tspec.core.trace;

import java.io.Serializable;

/** A signal between its samples. Times are in s from the start of the run. One thread uses it at a time. */
public interface Waveform extends Serializable {
    /** At a jump, the value after it. So {@link Math#nextDown} of that time gives the value before. */
    double at(double seconds);

    /** The first time after {@code from} at which it jumps or bends; {@code to} if there is none before that. */
    double nextBreak(double from, double to);
}
