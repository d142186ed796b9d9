package org.tspec.game;

import java.util.List;
import java.util.Map;
import org.tspec.expression.Expr;
import org.tspec.expression.monitor.Requirement;

/**
 * A merge coupled to a system.
 *
 * @param observations by variable of the game, an expression of the system's signals
 * @param drives by input of the system, an expression of the game's variables, the outputs and the time
 * @param declared the names of the requirements on the system, whether it expects them or not
 */
public record CoupledMerge(
        String name,
        MergePlan merge,
        long durationNanos,
        long tickNanos,
        Map<String, Expr> observations,
        Map<String, Expr> drives,
        List<Requirement> requirements,
        List<String> declared) {}
