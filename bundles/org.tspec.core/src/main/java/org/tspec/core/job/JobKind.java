package org.tspec.core.job;

import java.util.List;
import java.util.concurrent.CancellationException;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.result.Findings;
import org.tspec.core.result.JobDetails;
import org.tspec.core.simulation.SimulatorFactory;

/**
 * One kind of job, as a service: all that the rest of TSpec knows of it. An implementation holds no state.
 *
 * @param <P> its plan, which no other kind has
 */
public interface JobKind<P extends JobPlan> {
    /** The keyword that declares it, which is its kind in the results. */
    String keyword();

    Class<P> planType();

    /** The type of the details that it finds, unless it ends in an error with nothing to show. */
    Class<? extends JobDetails> detailsType();

    /** All that {@code with} can set in it. */
    List<OptionDefinition> options();

    /** The absolute names of the resources with its section of the report, which they register under its keyword. */
    List<String> reportScripts();

    /**
     * Runs to the end. A failed requirement or a crashed simulation is a finding, not an exception.
     *
     * @throws CancellationException if the run is cancelled meanwhile, unless the job returns what it has found so
     *     far, as an error
     */
    Findings run(P plan, SimulatorFactory simulators, JobContext context);
}
