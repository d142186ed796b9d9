package org.tspec.runner.internal.single;

import java.util.OptionalLong;
import org.tspec.core.trace.Times;
import org.tspec.fmi.FmuArchive;

/** The length and the step of a run where the user names none. */
final class Experiment {
    static final long DEFAULT_STOP_NANOS = Times.nanos(1);

    private static final int LEAST_STEPS = 500;

    private Experiment() {}

    static OptionalLong stopNanos(FmuArchive fmu) {
        return OptionalLong.empty();
    }

    /** The FMU's own step, or else the largest power of ten that makes at least 500 steps. */
    static long stepNanos(FmuArchive fmu, long stopNanos) {
        long step = 1;
        while (step * 10 * LEAST_STEPS <= stopNanos) {
            step *= 10;
        }
        return fmu.description().stepNanos().orElse(step);
    }
}
