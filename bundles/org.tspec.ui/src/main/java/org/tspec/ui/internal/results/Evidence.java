package org.tspec.ui.internal.results;

import java.util.List;

/**
 * What to plot for a result.
 *
 * @param traces CSV files on one grid, relative to the run's folder
 */
public record Evidence(List<String> traces, List<Signal> signals, List<Violation> violations) {
    /** A port of the job's system. {@code tracks} names the reference of an output, or is empty. */
    public record Signal(String name, boolean output, String unit, String tracks) {}

    /** A stretch of time, in seconds. */
    public record Violation(double from, double to) {}
}
