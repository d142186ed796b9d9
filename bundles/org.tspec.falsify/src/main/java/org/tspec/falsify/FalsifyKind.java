package org.tspec.falsify;

import java.util.List;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.JobKind;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.falsify.internal.FalsificationLoop;

/** The job {@code falsify}. */
public final class FalsifyKind implements JobKind<FalsifyPlan> {
    @Override
    public String keyword() {
        return "falsify";
    }

    @Override
    public Class<FalsifyPlan> planType() {
        return FalsifyPlan.class;
    }

    @Override
    public Class<FalsifyDetails> detailsType() {
        return FalsifyDetails.class;
    }

    @Override
    public List<OptionDefinition> options() {
        return FalsifyOptions.ALL;
    }

    @Override
    public List<String> reportScripts() {
        return List.of("/org/tspec/falsify/falsify.js");
    }

    @Override
    public Findings run(FalsifyPlan plan, SimulatorFactory simulators, JobContext context) {
        return FalsificationLoop.run(plan, simulators.simulator(plan.system()), context);
    }
}
