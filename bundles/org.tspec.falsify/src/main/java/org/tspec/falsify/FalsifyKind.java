package org.tspec.falsify;

import org.tspec.core.job.JobContext;
import org.tspec.core.job.JobKind;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.falsify.internal.FalsificationLoop;

/** The job {@code falsify}. */
public final class FalsifyKind extends JobKind<FalsifyPlan> {
    public FalsifyKind() {
        super("falsify", FalsifyPlan.class, FalsifyDetails.class, FalsifyOptions.ALL, "/org/tspec/falsify/falsify.js");
    }

    @Override
    public Findings run(FalsifyPlan plan, SimulatorFactory simulators, JobContext context) {
        return new FalsificationLoop(plan, simulators, context).run();
    }
}
