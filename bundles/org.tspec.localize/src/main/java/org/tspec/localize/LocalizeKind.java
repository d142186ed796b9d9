package org.tspec.localize;

import java.util.HashMap;
import java.util.List;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.JobKind;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.core.simulation.SystemDefinition;
import org.tspec.test.CasePlan;
import org.tspec.test.TestCases;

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
        // Tests that set the system up alike share one simulator, and so its workers.
        var shared = new HashMap<SystemDefinition, Simulator>();
        List<SystemTask.Source> sources = plan.sources().stream()
                .map(source -> bind(source, system -> shared.computeIfAbsent(system, simulators::simulator)))
                .toList();
        return new SystemLocalization(new SystemTask(
                        plan.elements(),
                        sources,
                        simulators.simulator(plan.tapped()),
                        plan.scoring(),
                        plan.limits(),
                        plan.notes()))
                .run(context);
    }

    private static SystemTask.Source bind(LocalizePlan.Source source, SimulatorFactory simulators) {
        var cases = new TestCases(source.test().cases(), simulators);
        return new SystemTask.Source(source.name(), cases.count(), index -> {
            CasePlan planned = source.test().cases().get(index);
            String name =
                    planned.name().equals(source.test().name()) ? source.name() : source.name() + " " + planned.name();
            return new SystemTask.Case(
                    name, cases.bind(planned), planned.setup().system().startValues());
        });
    }
}
