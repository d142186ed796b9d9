package org.tspec.semantics.system;

import static org.tspec.core.option.OptionDefinition.flag;

import java.util.List;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.option.OptionDefinition.Default;
import org.tspec.core.option.OptionDefinition.Kind;

/** The options of a {@code system}. */
public final class SystemOptions {
    public static final OptionDefinition TIMEOUT = new OptionDefinition(
            "timeout", Kind.POSITIVE_TIME, Default.of(300, "300 s"), "The wall time that one simulation may take.");
    public static final OptionDefinition JACOBI = flag(
            "jacobi",
            false,
            "Whether every FMU steps on the values from the start of the step, instead of on the newest.");
    public static final OptionDefinition BREAK_LOOPS = flag(
            "breakLoops", false, "Whether an algebraic loop runs with a delay of one step, instead of being solved.");
    public static final OptionDefinition START_TIME = new OptionDefinition(
            "startTime",
            Kind.CLOCK_TIME,
            Default.of("what the SSP or the FMUs propose, or else 0 s"),
            "What the FMUs' clock shows when a run starts. The times of a spec, its tables and its traces still count from 0.");

    public static final List<OptionDefinition> ALL = List.of(TIMEOUT, JACOBI, BREAK_LOOPS, START_TIME);

    private SystemOptions() {}
}
