package org.tspec.localize;

import org.tspec.core.job.JobContext;
import org.tspec.core.job.JobKind;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.localize.internal.SystemLocalization;

/** The job {@code localize} on a system of FMUs. */
public final class LocalizeKind extends JobKind<LocalizePlan> {
    public LocalizeKind() {
        super(
                "localize",
                LocalizePlan.class,
                LocalizeDetails.class,
                LocalizeOptions.ALL,
                "/org/tspec/localize/localize.js");
    }

    @Override
    public Findings run(LocalizePlan plan, SimulatorFactory simulators, JobContext context) {
        return new SystemLocalization(plan, simulators, context).run();
    }
}
