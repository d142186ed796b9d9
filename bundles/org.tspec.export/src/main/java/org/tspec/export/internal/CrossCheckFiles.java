package org.tspec.export.internal;

import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Trace;
import org.tspec.core.trace.TraceCsv;
import org.tspec.export.Manifest;

/** A test's inputs, reference results and options, in the formats of the FMI cross-check. */
public final class CrossCheckFiles {
    private CrossCheckFiles() {}

    /** The signals of the reference run, with a line for each sample. */
    public static byte[] table(TestHarness harness, List<TestHarness.Signal> all) {
        // Two signals may be the same variable.
        var headings = new HashSet<String>();
        List<TestHarness.Signal> signals = all.stream()
                .filter(signal -> headings.add(harness.column(signal)))
                .toList();
        Trace trace = harness.test().reference();
        var text = new StringBuilder("\"time\"");
        signals.forEach(signal -> text.append(",\"")
                .append(heading(harness.column(signal)).replace("\"", "\"\""))
                .append('"'));
        text.append('\n');
        List<double[]> columns =
                signals.stream().map(signal -> trace.column(signal.name())).toList();
        for (int row = 0; row < trace.grid().rows(); row++) {
            text.append(Numbers.exact(
                    trace.grid().step().clockAt(harness.test().system().ports().startNanos(), row)));
            for (double[] column : columns) {
                text.append(',').append(Numbers.plain(column[row]));
            }
            text.append('\n');
        }
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    private static String heading(String name) {
        return TraceCsv.asText(XmlBuilder.fit(name));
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
