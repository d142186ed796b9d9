package org.tspec.fmutools;

import java.util.Optional;
import java.util.OptionalLong;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.fmi.FmuArchive;

/** The length and the step of a run where the user names none. */
final class DefaultExperiment {
    static final long DEFAULT_DURATION_NANOS = Times.nanos(1);

    private static final int LEAST_STEPS = 500;

    private DefaultExperiment() {}

    static long startNanos(FmuArchive fmu) {
        return fmu.startNanos().orElse(0);
    }

    /** From a start time to the FMU's own stop time, unless that is no later or stands for "never". */
    static OptionalLong durationNanos(FmuArchive fmu, long startNanos) {
        return fmu.description().stopTime().stream()
                .filter(stop -> Math.abs(stop - Times.seconds(startNanos)) <= Times.MOST_SECONDS)
                .mapToLong(stop -> Times.clockNanos(stop) - startNanos)
                .filter(duration -> duration > 0)
                .findAny();
    }

    /** The FMU's own step, or else the largest power of ten that makes at least 500 steps. */
    static StepSize step(FmuArchive fmu, long durationNanos) {
        return step(fmu.description().step(), durationNanos);
    }

    private static StepSize step(Optional<StepSize> proposed, long durationNanos) {
        long step = 1;
        while (step * 10 * LEAST_STEPS <= durationNanos) {
            step *= 10;
        }
        return proposed.orElse(StepSize.ofNanos(step));
    }

    /** The default experiment, cut to so many steps. One that names no stop time gets at least a hundred. */
    static Grid trial(FmuArchive fmu, int mostSteps) {
        return trial(durationNanos(fmu, startNanos(fmu)), fmu.description().step(), mostSteps);
    }

    /** Likewise from a proposed duration in ns and a proposed step. */
    static Grid trial(OptionalLong proposed, Optional<StepSize> proposedStep, int mostSteps) {
        StepSize step = step(proposedStep, proposed.orElse(DEFAULT_DURATION_NANOS));
        long stop = proposed.orElse(
                Math.clamp(Times.nanos(step.secondsAt(100)), DEFAULT_DURATION_NANOS, Times.nanos(Times.MOST_SECONDS)));
        return new Grid(step, Math.clamp(step.lastRow(stop), 1, mostSteps) + 1);
    }
}
