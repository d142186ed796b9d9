package org.tspec.export.internal;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.TraceCsv;
import org.tspec.export.Manifest;
import org.tspec.fmi.coupling.Transformation;

/** A test's inputs, reference results and options, in the formats of the FMI cross-check. */
public final class CrossCheckFiles {
    private CrossCheckFiles() {}

    /** Signals of the reference run, with a line for each sample. */
    public static byte[] table(TestHarness harness, List<TestHarness.Signal> signals, Manifest.Timing timing) {
        // FMU runners look for a lone FMU's own names, under which two signals may be the same variable.
        boolean lone = harness.system().instances().size() == 1;
        var columns = new LinkedHashMap<String, double[]>();
        signals.forEach(signal -> columns.putIfAbsent(
                lone ? signal.end().name() : signal.name(),
                lone ? ofVariable(harness, signal) : harness.reference().column(signal.name())));
        var text = new StringBuilder("\"time\"");
        for (String heading : columns.keySet()) {
            text.append(",\"" + TraceCsv.asText(XmlBuilder.fit(heading)).replace("\"", "\"\"") + '"');
        }
        for (int row = 0; row < timing.grid().rows(); row++) {
            text.append('\n').append(Numbers.exact(timing.clockAt(row)));
            for (double[] column : columns.values()) {
                text.append(',').append(Numbers.exact(column[row]));
            }
        }
        return text.append('\n').toString().getBytes(StandardCharsets.UTF_8);
    }

    private static double[] ofVariable(TestHarness harness, TestHarness.Signal signal) {
        Transformation transformation = harness.transformation(signal);
        return Arrays.stream(harness.reference().column(signal.name()))
                .map(harness.inputs().contains(signal) ? transformation::apply : transformation::preimage)
                .toArray();
    }

    /** A relative tolerance of 0 leaves the choice to the FMU, as TSpec does. */
    public static byte[] options(Manifest.Timing timing) {
        Grid grid = timing.grid();
        return ("StartTime," + Numbers.exact(timing.clockAt(0)) + "\nStopTime,"
                        + Numbers.exact(timing.clockAt(grid.rows() - 1)) + "\nStepSize,"
                        + Numbers.exact(grid.secondsAt(1)) + "\nRelTol,0\n")
                .getBytes(StandardCharsets.UTF_8);
    }
}
