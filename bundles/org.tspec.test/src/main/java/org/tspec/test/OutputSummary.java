package org.tspec.test;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Trace;

/** Says what the outputs did in a run that had nothing to judge. */
final class OutputSummary {
    private static final int MOST_OUTPUTS = 3;

    private OutputSummary() {}

    static String of(Ports ports, Trace trace) {
        List<Ports.Out> outputs = ports.outputs();
        if (outputs.isEmpty()) {
            return "the system has no output";
        }
        return outputs.stream()
                        .limit(MOST_OUTPUTS)
                        .map(output -> describe(output, trace.column(output.name())))
                        .collect(Collectors.joining("; "))
                + (outputs.size() > MOST_OUTPUTS
                        ? "; and " + (outputs.size() - MOST_OUTPUTS) + " more in the trace"
                        : "");
    }

    private static String describe(Ports.Out output, double[] values) {
        DoubleSummaryStatistics range =
                Arrays.stream(values).filter(value -> !Double.isNaN(value)).summaryStatistics();
        String unit = output.unit().isEmpty() ? "" : " " + output.unit();
        String last = Numbers.brief(values[values.length - 1]) + unit;
        return range.getMin() == range.getMax()
                ? output.name() + " stays at " + last
                : output.name() + " ranges from " + Numbers.brief(range.getMin()) + " to "
                        + Numbers.brief(range.getMax()) + unit + " and ends at " + last;
    }
}
