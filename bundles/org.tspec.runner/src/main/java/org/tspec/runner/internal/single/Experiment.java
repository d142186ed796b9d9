package org.tspec.runner.internal.single;

import java.util.OptionalLong;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.fmi.FmuArchive;

/** The length and the step of a run where the user names none. */
final class Experiment {
    static final long DEFAULT_STOP_NANOS = Times.nanos(1);

    private static final int LEAST_STEPS = 500;

    private Experiment() {}

    /** The FMU's own stop time, unless it stands for "never". */
    static OptionalLong stopNanos(FmuArchive fmu) {
        double stop = fmu.description().stopTime().orElse(0);
        return Times.nanos(stop) > 0 && stop <= Times.MOST_SECONDS
                ? OptionalLong.of(Times.nanos(stop))
                : OptionalLong.empty();
    }

    /** The FMU's own step, or else the largest power of ten that makes at least 500 steps. */
    static StepSize step(FmuArchive fmu, long stopNanos) {
        long step = 1;
        while (step * 10 * LEAST_STEPS <= stopNanos) {
            step *= 10;
        }
        return fmu.description().step().orElse(StepSize.ofNanos(step));
    }

    /** The default experiment, cut to so many steps. One that names no stop time gets at least a hundred. */
    static Grid trial(FmuArchive fmu, int mostSteps) {
        StepSize step = step(fmu, stopNanos(fmu).orElse(DEFAULT_STOP_NANOS));
        long stop = stopNanos(fmu)
                .orElse(Math.clamp(
                        Times.nanos(step.secondsAt(100)), DEFAULT_STOP_NANOS, Times.nanos(Times.MOST_SECONDS)));
        return new Grid(step, Math.clamp(step.lastRow(stop), 1, mostSteps) + 1);
    }
}
