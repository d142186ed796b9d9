package org.tspec.keras;

import java.util.List;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.JobKind;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.localize.LocalizeDetails;

/** The job {@code localize} on a Keras network. */
public final class NetworkKind implements JobKind<NetworkPlan> {
    @Override
    public String keyword() {
        return "localize";
    }

    @Override
    public Class<NetworkPlan> planType() {
        return NetworkPlan.class;
    }

    @Override
    public Class<LocalizeDetails> detailsType() {
        return LocalizeDetails.class;
    }

    @Override
    public List<OptionDefinition> options() {
        return NetworkOptions.ALL;
    }

    @Override
    public List<String> reportScripts() {
        return List.of("/org/tspec/localize/localize.js");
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
