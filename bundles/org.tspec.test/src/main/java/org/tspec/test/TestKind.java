package org.tspec.test;

import java.util.List;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.JobKind;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.result.CaseResults;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.SimulatorFactory;

/** The job {@code test}. The report's own script shows its cases. */
public final class TestKind implements JobKind<TestPlan> {
    @Override
    public String keyword() {
        return "test";
    }

    @Override
    public Class<TestPlan> planType() {
        return TestPlan.class;
    }

    @Override
    public Class<CaseResults> detailsType() {
        return CaseResults.class;
    }

    @Override
    public List<OptionDefinition> options() {
        return List.of();
    }

    @Override
    public List<String> reportScripts() {
        return List.of();
    }

    @Override
    public Findings run(TestPlan plan, SimulatorFactory simulators, JobContext context) {
        return new TestJob(plan, simulators).run(context);
    }
}
