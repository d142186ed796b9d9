package org.tspec.search;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import org.tspec.assess.Requirement;
import org.tspec.core.job.Job;
import org.tspec.core.job.JobContext;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.Simulator;
import org.tspec.search.internal.Account;
import org.tspec.search.internal.Assessor;
import org.tspec.search.internal.Campaign;
import org.tspec.search.internal.Logbook;
import org.tspec.search.internal.Meter;
import org.tspec.search.internal.Tuner;
import org.tspec.search.internal.Tuning;

/** A {@code search}: genetic programming over metamorphic relations. */
public final class SearchJob implements Job {
    private final String name;
    private final Simulator simulator;
    private final List<Relation> relations;
    private final SearchPlan plan;
    private final List<Requirement> requirements;

    /**
     * The requirements are conditions on the signals {@code falsification}, {@code controlError} and {@code fitness}.
     * The system must have an output that tracks an input with a range.
     */
    public SearchJob(
            String name,
            Simulator simulator,
            List<Relation> relations,
            SearchPlan plan,
            List<Requirement> requirements) {
        this.name = name;
        this.simulator = simulator;
        this.relations = List.copyOf(relations);
        this.plan = plan;
        this.requirements = List.copyOf(requirements);
    }

    @Override
    public Findings run(JobContext context) {
        var meter = new Meter(plan.limits(), context);
        var logbook = new Logbook(requirements, context.traces());
        Tuning tuning;
        try {
            context.progress().report(0, 1, "probing the operating point");
            tuning = new Tuner(simulator, plan, meter, logbook).tune();
        } catch (Tuner.NoStart failure) {
            logbook.recordCrash("the operating point", failure.message(), failure::inputs);
            return Account.ofFalseStart(name, plan, logbook, meter, failure.message());
        } catch (Meter.Overdrawn _) {
            return Account.ofFalseStart(
                    name, plan, logbook, meter, "the budget does not even cover the probe runs; raise it");
        } catch (CancellationException _) {
            return Account.ofFalseStart(name, plan, logbook, meter, "the search was interrupted during its probe runs");
        }
        try (var threads = new ForkJoinPool(context.parallelism())) {
            var assessor = new Assessor(
                    tuning, logbook, context.journal(), threads, !plan.method().paper());
            return new Campaign(plan, relations, tuning, assessor, logbook).run(name, context);
        }
    }
}
