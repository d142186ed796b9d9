package org.tspec.audit.internal;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.SampleMath;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;

/**
 * What an experiment gave.
 *
 * @param outputs all NaN if the simulation was aborted
 * @param failure also where it ran through with an output that is not finite
 */
record Response(Schedule schedule, Map<String, double[]> outputs, Outcome.@Nullable Aborted failure) {
    double[] output(String name) {
        return Objects.requireNonNull(outputs.get(name));
    }

    /** An output from a row to the end. */
    double[] output(String name, int from) {
        return Arrays.copyOfRange(output(name), from, rows());
    }

    int rows() {
        return schedule.rows();
    }

    boolean failed() {
        return failure != null;
    }

    static Response of(Schedule schedule, Outcome outcome, Ports ports) {
        var outputs = new LinkedHashMap<String, double[]>();
        Outcome.Aborted failure = null;
        switch (outcome) {
            case Outcome.Aborted aborted -> {
                double[] unknown = SampleMath.of(schedule.rows(), _ -> Double.NaN);
                ports.outputs().forEach(output -> outputs.put(output.name(), unknown));
                failure = aborted;
            }
            case Outcome.Completed(Trace trace) -> {
                for (String name : trace.names()) {
                    double[] values = trace.column(name);
                    outputs.put(name, values);
                    int row = Double.isFinite(SampleMath.peak(values))
                            ? values.length
                            : SampleMath.firstRow(values, value -> !Double.isFinite(value));
                    if (row < (failure == null ? values.length : failure.rows())) {
                        String message = name + " becomes " + (Double.isNaN(values[row]) ? "NaN" : "infinite") + " at "
                                + Times.format(trace.grid().nanosAt(row));
                        failure = new Outcome.Aborted(message, Outcome.Cause.FAILED, row, null);
                    }
                }
            }
        }
        return new Response(schedule, outputs, failure);
    }
}
