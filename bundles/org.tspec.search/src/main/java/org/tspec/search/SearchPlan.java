package org.tspec.search;

import java.util.List;
import org.tspec.core.job.JobPlan;
import org.tspec.core.simulation.SystemDefinition;
import org.tspec.expression.monitor.Requirement;

/**
 * The plan of a {@code search}.
 *
 * @param system must have an output that tracks an input with a range
 * @param requirements conditions on the signals {@code falsification}, {@code controlError} and {@code fitness}
 */
public record SearchPlan(
        String name,
        SystemDefinition system,
        List<MetamorphicRelation> relations,
        SearchConfiguration configuration,
        List<Requirement> requirements,
        DeviationFilter deviationFilter)
        implements JobPlan {}
