package org.tspec.search.falsify;

import java.util.HashMap;
import org.tspec.assess.Inputs;
import org.tspec.core.expression.Expr;
import org.tspec.core.job.Job;
import org.tspec.core.job.JobContext;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.Interval;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.trace.Trace;
import org.tspec.search.falsify.internal.Hunt;
import org.tspec.search.falsify.internal.Space;

/** A {@code falsify}: a search for the inputs and parameters that break requirements. */
public record FalsifyJob(Falsification task, Simulator simulator) implements Job {
    @Override
    public Findings run(JobContext context) {
        var drives = new HashMap<>(task.drives());
        for (Ports.In port : simulator.ports().inputs()) {
            for (Variation variation : task.variations()) {
                if (variation instanceof Variation.Input input && input.name().equals(port.name())) {
                    drives.put(port.name(), new Expr.Literal(start(port, input)));
                }
            }
        }
        Trace fixed = Inputs.of(simulator.ports(), task.durationNanos(), drives);
        return Inputs.unusable(simulator.ports(), fixed)
                .map(Findings::error)
                .orElseGet(() -> new Hunt(task, simulator, new Space(fixed, task.variations()), context).run());
    }

    /** Where a rate limit starts from, so that the run does not begin with a jump. */
    private static double start(Ports.In port, Variation.Input input) {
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
