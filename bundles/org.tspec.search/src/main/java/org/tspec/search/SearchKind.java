package org.tspec.search;

import java.util.List;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.JobKind;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.search.internal.SearchRun;

/** The job {@code search}. */
public final class SearchKind implements JobKind<SearchPlan> {
    @Override
    public String keyword() {
        return "search";
    }

    @Override
    public Class<SearchPlan> planType() {
        return SearchPlan.class;
    }

    @Override
    public Class<SearchDetails> detailsType() {
        return SearchDetails.class;
    }

    @Override
    public List<OptionDefinition> options() {
        return SearchOptions.ALL;
    }

    @Override
    public List<String> reportScripts() {
        return List.of("/org/tspec/search/comparison.js", "/org/tspec/search/search.js");
    }

    @Override
    public Findings run(SearchPlan plan, SimulatorFactory simulators, JobContext context) {
        return SearchRun.run(plan, simulators.simulator(plan.system()), context);
    }
}
