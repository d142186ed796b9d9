package org.tspec.search.falsify;

import java.util.HashMap;
import org.tspec.assess.Inputs;
import org.tspec.core.expression.Expr;
import org.tspec.core.job.Job;
import org.tspec.core.job.JobContext;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.trace.Trace;
import org.tspec.search.falsify.internal.Hunt;
import org.tspec.search.falsify.internal.Space;

/** A {@code falsify}: a search for the inputs and parameters that break requirements. */
public record FalsifyJob(Falsification task, Simulator simulator) implements Job {
    @Override
    public Findings run(JobContext context) {
        var drives = new HashMap<>(task.drives());
        // What a table or the start value gives an input that varies is never simulated, so it cannot be wrong.
        task.variations().stream()
                .filter(Variation.Input.class::isInstance)
                .forEach(input -> drives.put(input.name(), new Expr.Literal(0)));
        Trace fixed = Inputs.of(simulator.ports(), task.durationNanos(), drives);
        return Inputs.unusable(simulator.ports(), fixed)
                .map(Findings::error)
                .orElseGet(() -> new Hunt(task, simulator, new Space(fixed, task.variations()), context).run());
    }
}
