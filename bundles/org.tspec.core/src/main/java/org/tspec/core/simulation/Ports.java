package org.tspec.core.simulation;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.StepSize;

/**
 * A system as a job sees it: its signals, under their names in the spec, and its communication step.
 *
 * @param startNanos what the FMUs' clock shows at time 0 of a run
 */
public record Ports(StepSize step, long startNanos, List<In> inputs, List<Out> outputs) {

    public Ports {
        inputs = List.copyOf(inputs);
        outputs = List.copyOf(outputs);
    }

    /**
     * A signal that jobs drive.
     *
     * @param unit empty if the FMU declares none
     * @param range where a search may move it; null if it may not
     * @param restValue its value in a job that does not drive it
     * @param whole whether the FMU takes only whole numbers
     * @param enumeration if present, the FMU takes only its items
     */
    public record In(
            String name,
            String unit,
            @Nullable Interval range,
            double restValue,
            boolean whole,
            EnumerationType enumeration) {}

    /**
     * A signal that jobs observe.
     *
     * @param tracks the name of the input that it should follow, if any
     */
    public record Out(String name, String unit, @Nullable String tracks) {}
}
