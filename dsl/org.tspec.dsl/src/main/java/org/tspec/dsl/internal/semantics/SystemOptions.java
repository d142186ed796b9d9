package org.tspec.dsl.internal.semantics;

import java.util.List;
import org.tspec.core.trace.Times;
import org.tspec.dsl.internal.semantics.Options.Default;
import org.tspec.dsl.internal.semantics.Options.Kind;
import org.tspec.model.SystemDeclaration;

/** The options of a {@code system}. */
public final class SystemOptions {
    public static final Options TIMEOUT = new Options(
            "timeout", Kind.POSITIVE_TIME, Default.of(300, "300 s"), "The wall time that one simulation may take.");
    public static final Options JACOBI = new Options(
            "jacobi",
            Kind.SWITCH,
            Default.of(0, "false"),
            "Whether every FMU steps on the values from the start of the step, instead of on the newest.");
    public static final Options BREAK_LOOPS = new Options(
            "breakLoops",
            Kind.SWITCH,
            Default.of(0, "false"),
            "Whether an algebraic loop runs with a delay of one step, instead of being refused.");
    public static final Options START_TIME = new Options(
            "startTime",
            Kind.CLOCK_TIME,
            new Default(
                    "what the SSP or the FMUs propose, or else 0 s",
                    (system, _) -> Times.seconds(Systems.startNanos((SystemDeclaration) system))),
            "What the FMUs' clock shows when a run starts. The times of a spec, its tables and its traces still count from 0.");

    static final List<Options> ALL = List.of(TIMEOUT, JACOBI, BREAK_LOOPS, START_TIME);

    private SystemOptions() {}
}
