package org.tspec.localize;

import java.util.List;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.JobKind;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.localize.internal.SystemLocalization;

/** The job {@code localize} on a system of FMUs. */
public final class LocalizeKind implements JobKind<LocalizePlan> {
    @Override
    public String keyword() {
        return "localize";
    }

    @Override
    public Class<LocalizePlan> planType() {
        return LocalizePlan.class;
    }

    @Override
    public Class<LocalizeDetails> detailsType() {
        return LocalizeDetails.class;
    }

    @Override
    public List<OptionDefinition> options() {
        return LocalizeOptions.ALL;
    }

    @Override
    public List<String> reportScripts() {
        return List.of("/org/tspec/localize/localize.js");
    }

    @Override
    public Findings run(LocalizePlan plan, SimulatorFactory simulators, JobContext context) {
        return new SystemLocalization(plan, simulators, context).run();
    }
}
