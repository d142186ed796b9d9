package org.tspec.falsify;

import java.util.HashMap;
import org.tspec.core.job.JobContext;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.Interval;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Expr;
import org.tspec.falsify.internal.FalsificationLoop;
import org.tspec.falsify.internal.InputSpace;
import org.tspec.test.InputSignals;

/** A {@code falsify}: a search for the inputs and parameters that break requirements. */
public record FalsifyJob(FalsificationProblem task, Simulator simulator) {
    public Findings run(JobContext context) {
        var drives = new HashMap<>(task.drives());
        for (Ports.In port : simulator.ports().inputs()) {
            for (SearchVariable variation : task.variations()) {
                if (variation instanceof SearchVariable.Input input
                        && input.name().equals(port.name())) {
                    drives.put(port.name(), new Expr.Literal(start(port, input)));
                }
            }
        }
        Trace fixed = InputSignals.of(simulator.ports(), task.durationNanos(), drives);
        return InputSignals.unusable(simulator.ports(), fixed)
                .map(Findings::error)
                .orElseGet(
                        () -> new FalsificationLoop(task, simulator, new InputSpace(fixed, task.variations()), context)
                                .run());
    }

    /** Where a rate limit starts from, so that the run does not begin with a jump. */
    private static double start(Ports.In port, SearchVariable.Input input) {
        Interval range = input.range();
        if (port.whole()) {
            return input.items().isEmpty()
                    ? Math.ceil(range.low())
                    : input.items().getFirst();
        }
        return Double.isNaN(port.restValue())
                ? range.middle()
                : Math.clamp(port.restValue(), range.low(), range.high());
    }
}
