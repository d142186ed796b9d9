package org.tspec.core.trace;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;

/** Writes traces as CSV: time first, commas, decimal points, full precision. */
public final class TraceCsv {
    private TraceCsv() {}

    public static void write(Trace trace, Writer out) throws IOException {
        Object[] header = Stream.concat(
                        Stream.of("time"), trace.names().stream().map(TraceCsv::asText))
                .toArray();
        out.write(CSVFormat.RFC4180.format(header));
        out.write('\n');
        List<double[]> columns = trace.names().stream().map(trace::column).toList();
        var line = new StringBuilder();
        for (int row = 0; row < trace.grid().rows(); row++) {
            line.setLength(0);
            line.append(Numbers.exact(trace.grid().secondsAt(row)));
            for (double[] column : columns) {
                line.append(',').append(Numbers.exact(column[row]));
            }
            out.append(line.append('\n'));
        }
    }

    /** Keeps a spreadsheet from running a name as a formula. */
    private static String asText(String name) {
        return !name.isEmpty() && "=+-@\t".indexOf(name.charAt(0)) >= 0 ? "'" + name : name;
    }
}
