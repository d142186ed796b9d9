package org.tspec.falsify;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tspec.core.job.JobPlan;
import org.tspec.core.simulation.SystemDefinition;
import org.tspec.expression.Expr;
import org.tspec.expression.monitor.Requirement;

/**
 * The plan of a {@code falsify}.
 *
 * @param drives inputs that are functions of time; one that is neither driven nor varied stays at rest
 * @param declared the names of all requirements on the system, so that a report can show those that no job expects
 * @param budget the most simulations
 * @param uniform whether to draw every value at random instead of searching, for comparison
 */
public record FalsifyPlan(
        String name,
        SystemDefinition system,
        long durationNanos,
        Map<String, Expr> drives,
        List<SearchVariable> variations,
        List<Requirement> requirements,
        List<String> declared,
        int budget,
        boolean uniform,
        @Nullable Replay replay)
        implements JobPlan {
    public FalsifyPlan {
        if (variations.isEmpty() || requirements.isEmpty() || budget < 1) {
            throw new IllegalArgumentException("a falsification needs a variation, a requirement and a budget");
        }
        declared = List.copyOf(declared);
        drives = Map.copyOf(drives);
        variations = List.copyOf(variations);
        requirements = List.copyOf(requirements);
    }

    /** Spells a test that repeats one simulation. */
    @FunctionalInterface
    public interface Replay {
        String text(String trace, Map<String, Double> parameters);
    }
}
