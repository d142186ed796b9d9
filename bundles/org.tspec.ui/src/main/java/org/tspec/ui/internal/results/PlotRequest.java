package org.tspec.ui.internal.results;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.ReplayBoard;
import org.tspec.core.result.ResultItem;
import org.tspec.results.JobHeader;

/**
 * What to plot for a result.
 *
 * @param traces CSV files on one grid, relative to the run's folder
 */
public record PlotRequest(
        List<String> traces, List<JobHeader.Signal> signals, List<ResultItem.Violation> violations, Replay replay) {
    /** How to show a play: a line of text for each sample of the trace, and pieces on a grid. Either list may be empty. */
    public record Replay(List<String> steps, Cells columns, Cells rows, List<? extends ReplayBoard.Token> pieces) {
        static Replay of(List<String> steps, @Nullable ReplayBoard board) {
            return board == null
                    ? new Replay(steps, Cells.ONE, Cells.ONE, List.of())
                    : new Replay(steps, Cells.between(board.columns()), Cells.between(board.rows()), board.pieces());
        }
    }

    /** One side of a grid, with both ends. */
    public record Cells(long first, long last) {
        private static final Cells ONE = new Cells(0, 0);

        /** More cells than this cannot be told apart on a screen. */
        private static final int MOST_COUNTED = 100_000;

        private static Cells between(List<Long> ends) {
            return ends.isEmpty() ? ONE : new Cells(ends.getFirst(), ends.getLast());
        }

        public int count() {
            return Math.clamp(last - first + 1, 1, MOST_COUNTED);
        }
    }
}
