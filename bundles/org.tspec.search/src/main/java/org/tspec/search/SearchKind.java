package org.tspec.search;

import org.tspec.core.job.JobContext;
import org.tspec.core.job.JobKind;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.search.internal.SearchRun;

/** The job {@code search}. */
public final class SearchKind extends JobKind<SearchPlan> {
    public SearchKind() {
        super(
                "search",
                SearchPlan.class,
                SearchDetails.class,
                SearchOptions.ALL,
                "/org/tspec/search/comparison.js",
                "/org/tspec/search/search.js");
    }

    @Override
    public Findings run(SearchPlan plan, SimulatorFactory simulators, JobContext context) {
        return SearchRun.run(plan, simulators.simulator(plan.system()), context);
    }
}
