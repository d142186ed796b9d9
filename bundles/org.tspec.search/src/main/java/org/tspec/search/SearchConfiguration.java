package org.tspec.search;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.tspec.core.trace.Trace;

/**
 * A search as it is asked for. What is not given is derived from probe runs.
 *
 * @param durationNanos the length of a test, without the warm-up
 * @param patterns the shapes of the initial tests; empty for the built-in four
 */
public record SearchConfiguration(
        long durationNanos,
        Given given,
        SearchSettings.Evolution evolution,
        Method method,
        Limits limits,
        Study study,
        List<Shape> patterns) {

    /** The paper's algorithm and nothing else, with every setting given. */
    public static SearchConfiguration paper(SearchSettings settings) {
        return new SearchConfiguration(
                settings.durationNanos(),
                Given.all(settings),
                settings.evolution(),
                new Method(true, false, false, false),
                new Limits(OptionalLong.empty(), OptionalLong.empty(), 0),
                new Study(false, 1, 0),
                List.of());
    }

    /** The {@link SearchSettings} that are fixed. {@code amplitudes} may leave out channels. */
    public record Given(
            OptionalLong warmupNanos,
            Map<String, Double> amplitudes,
            OptionalDouble errorThreshold,
            OptionalDouble similarity,
            OptionalDouble penaltyBase,
            OptionalDouble penaltyRate) {
        public static Given all(SearchSettings settings) {
            return new Given(
                    OptionalLong.of(settings.warmupNanos()),
                    settings.amplitudes(),
                    OptionalDouble.of(settings.errorThreshold()),
                    OptionalDouble.of(settings.similarity()),
                    OptionalDouble.of(settings.penaltyBase()),
                    OptionalDouble.of(settings.penaltyRate()));
        }
    }

    /**
     * The algorithm, and the ways to save simulations.
     *
     * @param paper whether to breed, select and archive as the paper does
     * @param reuseInitial whether new programs draw their initial tests from a common stock
     * @param skipTried whether a program with the input and the expected output of an earlier one is left out
     * @param snapshots whether simulations may start from a snapshot after the warm-up
     */
    public record Method(boolean paper, boolean reuseInitial, boolean skipTried, boolean snapshots) {}

    /**
     * When to stop early, and what to put up with.
     *
     * @param simulations the most for the whole job
     * @param wallNanos the time after which it starts no further batch of simulations
     * @param allowedCrashes how many simulations may fail without failing the job
     */
    public record Limits(OptionalLong simulations, OptionalLong wallNanos, long allowedCrashes) {}

    /**
     * What to do beside the search.
     *
     * @param baseline whether to compare it with as many random programs
     * @param repeats with how many successive seeds to run it
     * @param findings how many kinds of failure to shrink, at most
     */
    public record Study(boolean baseline, int repeats, int findings) {}

    /**
     * A user's initial pattern. Only its shape counts: each column is moved to start at zero, and scaled to the
     * amplitude.
     *
     * @param columns on the grid of a test; one that any channel may take, or else one for each channel that moves
     * @param channelWise whether the columns are named after channels, which then move together
     */
    public record Shape(String name, Trace columns, boolean channelWise) {}
}
