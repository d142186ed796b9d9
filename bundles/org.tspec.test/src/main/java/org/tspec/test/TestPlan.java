package org.tspec.test;

import java.util.List;
import org.tspec.core.job.JobPlan;

/**
 * The plan of a {@code test}.
 *
 * @param cases one for each point of its sweeps. The list makes each when it is asked, so that a large sweep needs no memory
 * @param declared the names of all requirements on the system, so that a report can show those that no job expects
 */
public record TestPlan(String name, List<CasePlan> cases, List<String> declared) implements JobPlan {}
