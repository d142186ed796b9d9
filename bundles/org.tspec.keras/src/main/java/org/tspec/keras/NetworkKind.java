package org.tspec.keras;

import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.JobKind;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.localize.LocalizeDetails;

/** The job {@code localize} on a Keras network. */
public final class NetworkKind extends JobKind<NetworkPlan> {
    public NetworkKind() {
        super(
                "localize",
                NetworkPlan.class,
                LocalizeDetails.class,
                NetworkOptions.ALL,
                "/org/tspec/localize/localize.js");
    }

    @Override
    public Findings run(NetworkPlan plan, SimulatorFactory simulators, JobContext context) {
        try {
            return plan.open().run(context);
        } catch (InputException changedSinceTheCheck) {
            return Findings.error(changedSinceTheCheck.diagnostic().message());
        }
    }
}
