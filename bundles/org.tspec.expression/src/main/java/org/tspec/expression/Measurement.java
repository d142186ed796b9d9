package org.tspec.expression;

import org.jspecify.annotations.Nullable;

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
}
