package org.tspec.search;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.trace.Trace;

/**
 * The settings of a search. Distances are in the unit of the channels.
 *
 * @param durationNanos the length of a test, without the warm-up
 * @param options the values that are given, by key, but for the amplitudes; a time is in seconds
 * @param amplitudes of the initial patterns, by channel; those that it leaves out are derived from probe runs
 * @param patterns the shapes of the initial tests; empty for the built-in four
 */
public record SearchConfiguration(
        long durationNanos, Map<String, Double> options, Map<String, Double> amplitudes, List<Shape> patterns)
        implements OptionDefinition.Values {
    /**
     * A user's initial pattern. Only its shape counts: each column is moved to start at zero, and scaled to the
     * amplitude.
     *
     * @param columns on the grid of a test; one that any channel may take, or else one for each channel that moves
     * @param channelWise whether the columns are named after channels, which then move together
     */
    public record Shape(String name, Trace columns, boolean channelWise) {}

    @Override
    public boolean isGiven(OptionDefinition option) {
        return options.containsKey(option.key());
    }

    /** NaN for a limit that is not given, and for a setting that is yet to be derived. */
    @Override
    public double number(OptionDefinition option) {
        Double given = options.get(option.key());
        return given == null ? option.fallback().value().applyAsDouble(this) : given;
    }

    @Override
    public Optional<String> text(OptionDefinition option) {
        return Optional.empty();
    }
}
