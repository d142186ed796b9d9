package org.tspec.expression;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.TimeWindow;

/**
 * What a run shows of a metric.
 *
 * @param firstRow the first of the rows that the value comes from
 * @param doubt why the run does not determine the value; null if it does
 * @param evident whether the value is fit to break an upper limit, in spite of any doubt
 */
public record Measurement(
        double value, int firstRow, int lastRow, @Nullable String doubt, boolean evident) {
    static Measurement impossible(int firstRow, int lastRow, String doubt) {
        return new Measurement(0, firstRow, lastRow, doubt, false);
    }

    /** {@code signals} has a column for each signal of the measure. A NaN in the window makes the value NaN. */
    static Measurement of(Expr.Measure measure, List<double[]> signals, Grid grid) {
        TimeWindow window = measure.window();
        int first = (int) Math.min(window.firstRow(grid.step()), grid.rows());
        int last = (int) Math.min(window.lastRow(grid.step()), grid.rows() - 1L);
        if (first > last) {
            return impossible(last, last, "its window holds no row of the run");
        }
        if (signals.stream()
                .flatMapToDouble(values -> Arrays.stream(values, first, last + 1))
                .anyMatch(Double::isNaN)) {
            return new Measurement(Double.NaN, first, last, null, true);
        }
        Measurement seen = measure.metric() == Metric.RMS
                ? rms(signals.getFirst(), first, last)
                : new StepResponses(measure, signals.getFirst(), signals.getLast(), grid).worst(first, last);
        return window.isBounded() && window.lastRow(grid.step()) > last
                ? new Measurement(
                        seen.value,
                        seen.firstRow,
                        seen.lastRow,
                        "its window reaches past the end of the run; lengthen the run or shorten the window",
                        seen.evident && measure.metric() != Metric.RMS)
                : seen;
    }

    private static Measurement rms(double[] values, int first, int last) {
        double meanSquare = Arrays.stream(values, first, last + 1)
                .map(value -> value * value)
                .average()
                .orElseThrow();
        return new Measurement(Math.sqrt(meanSquare), first, last, null, true);
    }
}
