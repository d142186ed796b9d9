package org.tspec.core.result;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.EnumerationType;

/**
 * What a plot needs to know of a column of a job's traces.
 *
 * @param role {@link #INPUT}, {@link #OUTPUT} or {@link #DERIVED}
 * @param unit empty if it is unknown
 * @param tracks the name of the input that an output should follow, if any
 * @param items the names of the values of an enumeration or a Boolean; null for any other signal
 */
public record SignalDescription(
        String name,
        String role,
        String unit,
        @Nullable String tracks,
        @Nullable List<EnumerationType.Item> items) {
    public static final String INPUT = "input";
    public static final String OUTPUT = "output";
    public static final String DERIVED = "derived";
}
