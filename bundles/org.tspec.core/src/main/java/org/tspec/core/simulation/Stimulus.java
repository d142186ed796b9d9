package org.tspec.core.simulation;

import org.tspec.core.trace.Trace;

/**
 * All that one simulation is given. It starts at time 0, from the system's initial state.
 *
 * @param inputs a column for each input of the system
 */
public record Stimulus(Trace inputs) {}
