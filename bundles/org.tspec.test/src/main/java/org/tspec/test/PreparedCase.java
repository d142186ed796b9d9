package org.tspec.test;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Trace;
import org.tspec.expression.monitor.MarginUnit;
import org.tspec.expression.monitor.Monitor;
import org.tspec.expression.monitor.Requirement;
import org.tspec.expression.monitor.RobustnessTrace;

/**
 * A case that is ready to be judged on the outputs of any variant of its system.
 *
 * @param inputs before its sequence changes them
 * @param given its inputs, and the signals of the systems that it is compared with
 */
public record PreparedCase(TestCase subject, Trace inputs, Trace given) {
    /**
     * Makes the inputs of cases of one test, and simulates the systems that they are compared with.
     *
     * @return for each case its prepared form; empty if its inputs are unusable or one of those simulations failed
     */
    public static List<Optional<PreparedCase>> of(List<TestCase> cases) {
        return new CaseSimulator()
                .runPeers(cases).stream()
                        .map(run -> Optional.of(new PreparedCase(run.testCase(), run.trace(), run.withPeers()))
                                .filter(_ -> run.failure() == null))
                        .toList();
    }

    /** Its simulation on the system as it is. */
    public Stimulus stimulus() {
        return new Stimulus(
                inputs, subject.setup().parameters(), subject.setup().sequence(), Map.of());
    }

    /** The result of each requirement, in order. */
    public List<ExpectationResult> judge(Trace outputs) {
        Trace all = with(outputs);
        return subject.requirements().stream()
                .map(requirement -> Monitor.judge(requirement, all))
                .toList();
    }

    /** The margin of a requirement at each row, and NaN where it does not look; empty if it has none to plot. */
    public Optional<double[]> marginOverTime(Requirement requirement, Trace outputs) {
        return new RobustnessTrace(requirement.formula(), with(outputs)).margin();
    }

    /** The unit of the margin that a requirement has on these outputs, if it is known. */
    public Optional<String> marginUnit(Requirement requirement, Trace outputs, double margin) {
        return MarginUnit.of(requirement, with(outputs), margin);
    }

    /** What the system got in a run with these outputs. */
    public Trace inputsUnder(Trace outputs) {
        return with(outputs).select(inputs.names());
    }

    private Trace with(Trace outputs) {
        return given.with(outputs).with(subject.setup().reactions(inputs, outputs));
    }
}
