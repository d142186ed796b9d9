package org.tspec.search.internal;

import java.util.Map;
import org.tspec.core.trace.SampleMath;

/**
 * The samples of a test, from the end of the warm-up.
 *
 * @param input by channel, as a deviation from the operating point
 * @param expected by tracked channel, as is {@code actual}
 * @param outputs every output by name, with the arrays of {@code actual} among them
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record TestTraces(double[][] input, double[][] expected, double[][] actual, Map<String, double[]> outputs) {
    /** Actual minus expected. */
    double[] deviation(int channel) {
        return SampleMath.minus(actual[channel], expected[channel]);
    }
}
