package org.tspec.falsify;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tspec.core.job.JobPlan;
import org.tspec.test.CasePlan;

/**
 * The plan of a {@code falsify}. Only the thread that made it may call its functions.
 *
 * @param cases gives the run for the values of the varied parameters, by their names; one that is left out is as declared. The varied inputs replace its
 *     drives. All runs have the same duration, the same signals and the same number of requirements
 * @param declared the names of all requirements on the system, so that a report can show those that no job expects
 * @param budget the most simulations of the search
 * @param shrinkBudget the most further simulations for each counterexample
 * @param uniform whether to draw every value at random instead of searching, for comparison
 */
public record FalsifyPlan(
        String name,
        Function<Map<String, Double>, CasePlan> cases,
        List<SearchVariable> variations,
        List<String> declared,
        int budget,
        int shrinkBudget,
        boolean uniform,
        Replay replay)
        implements JobPlan {

    /** Thrown by {@link #cases} for values that give no run. */
    public static final class InvalidValuesException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public InvalidValuesException(String message, Throwable cause) {
            super(message, cause);
        }
    }

    /** Writes the test that repeats a simulation. */
    @FunctionalInterface
    public interface Replay {
        /**
         * The test, with its inputs from a table, and with the parameters' values by their names.
         *
         * @param duration as a spec spells it, if the run is shorter than the job's
         */
        String text(String table, Map<String, Double> parameters, @Nullable String duration);

        /** Whether a test with a shorter duration has the same inputs as far as it goes. */
        default boolean canBeShorter() {
            return true;
        }
    }
}
