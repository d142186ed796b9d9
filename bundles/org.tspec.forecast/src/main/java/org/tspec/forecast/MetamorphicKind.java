package org.tspec.forecast;

import java.util.stream.Stream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.JobKind;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.forecast.internal.MetamorphicJob;
import org.tspec.io.table.Dataset;
import org.tspec.test.CaseRun;
import org.tspec.test.CaseSimulator;

/** The job {@code metamorphic}. */
public final class MetamorphicKind extends JobKind<MetamorphicPlan> {
    public MetamorphicKind() {
        super(
                "metamorphic",
                MetamorphicPlan.class,
                MetamorphicDetails.class,
                Stream.concat(MetamorphicOptions.OF_FORECASTING.stream(), MetamorphicOptions.OF_CORRELATION.stream())
                        .distinct()
                        .toList(),
                "/org/tspec/forecast/metamorphic.js");
    }

    @Override
    public Findings run(MetamorphicPlan plan, SimulatorFactory simulators, JobContext context) {
        return switch (plan.data()) {
            case MetamorphicPlan.Logged(Dataset table) -> MetamorphicJob.run(plan.study(), table, null, context);
            case MetamorphicPlan.Simulated source -> onSimulation(plan.study(), source, simulators, context);
        };
    }

    /** The test gives its signals. Its expectations are not judged here. */
    private static Findings onSimulation(
            MetamorphicStudy study, MetamorphicPlan.Simulated source, SimulatorFactory simulators, JobContext context) {
        String noData = "'" + source.test().name() + "' gave no data: ";
        CaseRun run = CaseSimulator.run(source.test().setup(), simulators);
        if (run.failure() != null) {
            return Findings.error(noData + run.failure().message());
        }
        try {
            return MetamorphicJob.run(study, source.sample(run.trace(), study.suite()), null, context)
                    .plusSimulations(1);
        } catch (InputException failure) {
            // What a simulation gives cannot be checked before the run.
            return Findings.error(failure);
        }
    }
}
