package org.tspec.search;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import org.tspec.core.job.JobContext;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.Simulator;
import org.tspec.expression.monitor.Requirement;
import org.tspec.search.internal.FitnessEvaluator;
import org.tspec.search.internal.ProbedSettings;
import org.tspec.search.internal.SearchLog;
import org.tspec.search.internal.SearchResultBuilder;
import org.tspec.search.internal.SearchRun;
import org.tspec.search.internal.SettingsEstimator;
import org.tspec.search.internal.SimulationBudget;

/** A {@code search}: genetic programming over metamorphic relations. */
public final class SearchJob {
    private final String name;
    private final Simulator simulator;
    private final List<MetamorphicRelation> relations;
    private final SearchConfiguration plan;
    private final List<Requirement> requirements;

    /**
     * The requirements are conditions on the signals {@code falsification}, {@code controlError} and {@code fitness}.
     * The system must have an output that tracks an input with a range.
     */
    public SearchJob(
            String name,
            Simulator simulator,
            List<MetamorphicRelation> relations,
            SearchConfiguration plan,
            List<Requirement> requirements) {
        this.name = name;
        this.simulator = simulator;
        this.relations = List.copyOf(relations);
        this.plan = plan;
        this.requirements = List.copyOf(requirements);
    }

    public Findings run(JobContext context) {
        var meter = new SimulationBudget(plan.limits(), context);
        var logbook = new SearchLog(requirements, context.traces());
        ProbedSettings tuning;
        try {
            context.progress().report(0, 1, "probing the operating point");
            tuning = new SettingsEstimator(simulator, plan, meter, logbook).tune();
        } catch (SettingsEstimator.NoStart failure) {
            logbook.recordCrash("the operating point", failure.message(), failure::inputs);
            return SearchResultBuilder.ofFalseStart(name, plan, logbook, meter, failure.message());
        } catch (SimulationBudget.Overdrawn _) {
            return SearchResultBuilder.ofFalseStart(
                    name, plan, logbook, meter, "the budget does not even cover the probe runs; raise it");
        } catch (CancellationException _) {
            return SearchResultBuilder.ofFalseStart(
                    name, plan, logbook, meter, "the search was interrupted during its probe runs");
        }
        try (var threads = new ForkJoinPool(context.parallelism())) {
            var assessor = new FitnessEvaluator(
                    tuning, logbook, context.journal(), threads, !plan.method().paper());
            return new SearchRun(plan, relations, tuning, assessor, logbook).run(name, context);
        }
    }
}
