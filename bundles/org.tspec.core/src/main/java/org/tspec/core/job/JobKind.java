package org.tspec.core.job;

import java.util.List;
import java.util.concurrent.CancellationException;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.result.Findings;
import org.tspec.core.result.JobDetails;
import org.tspec.core.simulation.SimulatorFactory;

/**
 * One kind of job, as a service: all that the rest of TSpec knows of it. A subclass holds no state.
 *
 * @param <P> its plan, which no other kind has
 */
public abstract class JobKind<P extends JobPlan> {
    private final String keyword;
    private final Class<P> planType;
    private final Class<? extends JobDetails> detailsType;
    private final List<OptionDefinition> options;
    private final List<String> reportScripts;

    protected JobKind(
            String keyword,
            Class<P> planType,
            Class<? extends JobDetails> detailsType,
            List<OptionDefinition> options,
            String... reportScripts) {
        this.keyword = keyword;
        this.planType = planType;
        this.detailsType = detailsType;
        this.options = options;
        this.reportScripts = List.of(reportScripts);
    }

    /** The keyword that declares it, which is its kind in the results. */
    public final String keyword() {
        return keyword;
    }

    public final Class<P> planType() {
        return planType;
    }

    /** The type of the details that it finds, unless it ends in an error with nothing to show. */
    public final Class<? extends JobDetails> detailsType() {
        return detailsType;
    }

    /** All that {@code with} can set in it. */
    public final List<OptionDefinition> options() {
        return options;
    }

    /** The absolute names of the resources with its section of the report, which they register under its keyword. */
    public final List<String> reportScripts() {
        return reportScripts;
    }

    /**
     * Runs to the end. A failed requirement or a crashed simulation is a finding, not an exception.
     *
     * @throws CancellationException if the run is cancelled meanwhile, unless the job returns what it has found so
     *     far, as an error
     */
    public abstract Findings run(P plan, SimulatorFactory simulators, JobContext context);
}
