package org.tspec.falsify;

import org.tspec.core.job.JobPlan;
import org.tspec.core.simulation.SystemDefinition;

/** The plan of a {@code falsify}. */
public record FalsifyPlan(FalsificationProblem problem, SystemDefinition system) implements JobPlan {}
