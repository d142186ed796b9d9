package org.tspec.test;

import java.util.List;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.SampledLog;
import org.tspec.expression.Equation;
import org.tspec.expression.monitor.Requirement;

/**
 * The cases of a test on recorded logs.
 *
 * @param formulas those for a log of some nanoseconds, as they may use the duration. Any thread may ask
 * @param unjudged the results of the expectations on a log that cannot be read
 */
public record LogPlan(Ports ports, List<LogCase> cases, Formulas formulas, List<ExpectationResult> unjudged) {
    /** One file. */
    public record LogCase(String name, Source source) {}

    /** Reads a file, on any thread. */
    public interface Source {
        SampledLog read() throws InputException;
    }

    /** Gives what is computed on a log. */
    public interface Formulas {
        LogFormulas of(long durationNanos) throws InputException;
    }

    /** What is judged, and the further signals of the trace. */
    public record LogFormulas(List<Requirement> requirements, List<Equation> derived) {}
}
