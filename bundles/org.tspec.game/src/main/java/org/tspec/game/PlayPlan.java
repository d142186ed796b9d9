package org.tspec.game;

import java.util.List;
import java.util.Map;
import org.tspec.core.job.JobPlan;
import org.tspec.core.simulation.SystemDefinition;
import org.tspec.expression.Equation;
import org.tspec.expression.Expr;
import org.tspec.expression.monitor.Requirement;

/**
 * A merge coupled to a system. Each of its cases can be exported as a tester.
 *
 * @param observations by variable of the game, an expression of the system's signals
 * @param drives by input of the system, an expression of the game's variables, the outputs and the time
 * @param derived further signals to save with the traces
 * @param declared the names of the requirements on the system, whether it expects them or not
 */
public record PlayPlan(
        String name,
        MergePlan merge,
        long durationNanos,
        long tickNanos,
        Map<String, Expr> observations,
        Map<String, Expr> drives,
        List<Equation> derived,
        List<Requirement> requirements,
        List<String> declared,
        SystemDefinition system)
        implements JobPlan {}
