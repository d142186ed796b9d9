package org.tspec.ui.internal.results;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.ReplayBoard;
import org.tspec.core.result.ResultItem;
import org.tspec.core.result.SignalDescription;

/**
 * What to plot for a result.
 *
 * @param traces CSV files on one grid, relative to the run's folder
 * @param steps for a play, a line of text for each sample of the trace; else empty
 * @param board for a play, its pieces on a grid; null if there are none
 */
public record PlotRequest(
        List<String> traces,
        List<SignalDescription> signals,
        List<ResultItem.Violation> violations,
        List<String> steps,
        @Nullable ReplayBoard board) {}
