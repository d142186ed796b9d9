package org.tspec.ui.internal.results;

import java.util.List;

/**
 * What to plot for a result.
 *
 * @param traces CSV files on one grid, relative to the run's folder
 */
public record PlotRequest(List<String> traces, List<Signal> signals, List<Violation> violations, Replay replay) {
    /** A port of the job's system. {@code tracks} names the reference of an output, or is empty. */
    public record Signal(String name, boolean output, String unit, String tracks) {}

    /** How to show a play: a line of text for each row of the trace, and pieces on a grid. Either list may be empty. */
    public record Replay(List<String> steps, Cells columns, Cells rows, List<Piece> pieces) {}

    /** One side of a grid, with both ends. */
    public record Cells(long first, long last) {
        /** More cells than this cannot be told apart on a screen. */
        private static final int MOST_COUNTED = 100_000;

        public int count() {
            return Math.clamp(last - first + 1, 1, MOST_COUNTED);
        }
    }

    /** A piece, and the columns of the trace that say where it stands. */
    public record Piece(String name, String x, String y) {}

    /** A stretch of time, in seconds. */
    public record Violation(double from, double to) {}
}
