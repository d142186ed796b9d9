package org.tspec.test;

import java.util.List;
import org.tspec.core.job.TraceStore;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.trace.Times;

/**
 * Which samples of a test are saved. All of them are judged.
 *
 * @param intervalNanos the least time between two saved samples; 0 for every sample
 */
public record TraceOptions(boolean ofPassedCases, long intervalNanos) {
    public static final TraceOptions EVERYTHING = new TraceOptions(true, 0);

    private static final OptionDefinition PASSED = new OptionDefinition(
            "passedTraces",
            OptionDefinition.Kind.SWITCH,
            OptionDefinition.Default.of(1, "true"),
            "Whether a case that passed has a trace.");
    private static final OptionDefinition INTERVAL = new OptionDefinition(
            "traceInterval",
            OptionDefinition.Kind.POSITIVE_TIME,
            OptionDefinition.Default.of(0, "the timestep"),
            "The time between the samples of a saved trace, rounded up to whole timesteps.");

    /** Of a system too. */
    public static final OptionDefinition TIME_COLUMN = new OptionDefinition(
            "timeColumn",
            OptionDefinition.Kind.TEXT,
            OptionDefinition.Default.of("the one that is named as a time"),
            "The column of times in the logs; in a test, also in each table of a drive or a baseline that has it.");

    static final List<OptionDefinition> ALL =
            List.of(INTERVAL, PASSED, TIME_COLUMN, SamplingPlan.SAMPLES, SamplingPlan.PASS_RATE);

    /** {@code usually} says whether a case that passed has a trace, unless the option is given. */
    public static TraceOptions of(OptionDefinition.Values values, boolean usually) {
        return new TraceOptions(
                values.isGiven(PASSED) ? values.isOn(PASSED) : usually, Times.nanos(values.number(INTERVAL)));
    }

    TraceStore thinning(TraceStore store) {
        return (name, trace) -> {
            int stride = Math.clamp(
                    trace.grid().step().firstRow(intervalNanos), 1, trace.grid().rows());
            return store.save(name, stride == 1 ? trace : trace.thinned(stride));
        };
    }
}
