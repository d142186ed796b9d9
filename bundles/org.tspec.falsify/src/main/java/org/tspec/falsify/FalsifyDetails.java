package org.tspec.falsify;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.CaseResults;
import org.tspec.core.result.JobDetails;
import org.tspec.core.result.ResultItem;

/**
 * What a falsification found.
 *
 * @param cases the worst input first, then those that are worse for another expectation
 * @param budget the most simulations that it was allowed
 * @param inputs how the input of each case came about, in the order of the cases
 * @param progress for each expectation, how its margin fell
 * @param crashes how many simulations were not completed
 * @param crashed the first of those
 * @param requirements as in {@link CaseResults}
 */
public record FalsifyDetails(
        List<CaseResult> cases,
        int budget,
        List<Input> inputs,
        List<Margins> progress,
        long crashes,
        List<Crash> crashed,
        @Nullable List<String> requirements)
        implements JobDetails {
    /** The method that chose an input. */
    public enum Origin {
        CORNER,
        SWITCHING,
        PERIODIC,
        RANDOM_STEPS,
        QUASI_RANDOM,
        SURROGATE,
        COORDINATE_SEARCH,
        HILL_CLIMBING,
        BOBYQA,
        NELDER_MEAD,
        CMA_ES,
        UNIFORM;

        /** Its name in result files. */
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /**
     * One simulated input.
     *
     * @param simulation its number, from 1; for one that was shrunk, that of the one it came from
     * @param parameters the varied ones, by {@code instance.variable} or by the constant's name; a trace does not hold them
     * @param replay a {@code test} that repeats it from its trace
     * @param description what varies, in words
     * @param duration as a spec spells it, if the run was cut short
     * @param shrinking how it came from the input that was found, if it violates and shrinking is on
     */
    public record Input(
            String trace,
            int simulation,
            String method,
            Map<String, Double> parameters,
            @Nullable String replay,
            @Nullable String description,
            @Nullable String duration,
            @Nullable Shrinking shrinking)
            implements ResultItem {
        @Override
        public String name() {
            return "simulation " + simulation;
        }
    }

    /**
     * The way to a small counterexample.
     *
     * @param simulations how many it took, outside the budget
     * @param found the trace that it started from
     * @param parameters those of that trace
     */
    public record Shrinking(int simulations, String found, Map<String, Double> parameters) {}

    /**
     * One expectation over the search.
     *
     * @param tested how many simulations decided it
     * @param steps each simulation that lowered its margin
     */
    public record Margins(String name, long tested, List<Step> steps) implements ResultItem {}

    /** A new lowest margin. */
    public record Step(int simulation, double robustness, String method) {}

    /** A simulation that was not completed. Its trace has the inputs. */
    public record Crash(String message, Input input) {}

    @Override
    public List<CaseResult> asCases() {
        return cases;
    }

    @Override
    public boolean isOneTest() {
        return true;
    }

    @Override
    public List<Group> groups() {
        return List.of(new Group("inputs", inputs), new Group("progress", progress));
    }

    @Override
    public List<String> summary() {
        return inputs.stream()
                .limit(1)
                .map(input -> "worst input: " + input.trace())
                .toList();
    }
}
