package org.tspec.core.simulation;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Trace;

/**
 * All that one simulation is given. It starts at time 0, from the system's initial state.
 *
 * @param inputs a column for each input of the system
 * @param parameters values that variables get before initialisation in this simulation alone, over those that the
 *     system sets; by {@code instance.variable}, with a Boolean as 0 or 1
 * @param agent what overwrites inputs as the run goes, if anything does
 * @param rewirings changes to connections in this simulation alone, each by the {@code instance.variable} that it feeds
 */
public record Stimulus(
        Trace inputs,
        Map<String, Double> parameters,
        @Nullable Agent agent,
        Map<String, Rewiring> rewirings) {
    public Stimulus {
        parameters = Collections.unmodifiableMap(new TreeMap<>(parameters));
        rewirings = Map.copyOf(rewirings);
    }

    /** With inputs that are known beforehand, and the system's own connections. */
    public Stimulus(Trace inputs, Map<String, Double> parameters) {
        this(inputs, parameters, null, Map.of());
    }
}
