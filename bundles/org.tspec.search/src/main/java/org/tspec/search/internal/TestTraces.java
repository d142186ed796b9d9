package org.tspec.search.internal;

import org.tspec.core.trace.Trace;

/**
 * What a test gave, from the end of the warm-up.
 *
 * @param expected a column for each tracking output, under its name
 */
record TestTraces(Trace outputs, Trace expected) {
    /** Actual minus expected. */
    double[] deviation(String output) {
        return ChannelArithmetic.plus(
                new double[][] {outputs.column(output)}, -1, new double[][] {expected.column(output)})[0];
    }
}
