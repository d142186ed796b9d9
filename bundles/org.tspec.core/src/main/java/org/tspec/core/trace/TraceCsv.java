package org.tspec.core.trace;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Writes traces as CSV: time first, commas, decimal points, full precision. */
public final class TraceCsv {
    private TraceCsv() {}

    public static void write(Trace trace, Writer out) throws IOException {
        var columns = new LinkedHashMap<String, List<String>>();
        trace.names().forEach(name -> columns.put(name, List.of(name)));
        write(trace, 0, columns, out);
    }

    /** Writes the named columns, from a start time. One with several signals is an array, with spaces between its elements. */
    public static void write(Trace trace, long startNanos, Map<String, List<String>> columns, Writer out)
            throws IOException {
        Object[] header = Stream.concat(
                        Stream.of("time"), columns.keySet().stream().map(TraceCsv::asText))
                .toArray();
        out.write(CSVFormat.RFC4180.format(header));
        out.write('\n');
        List<double[][]> cells = columns.values().stream()
                .map(signals -> signals.stream().map(trace::column).toArray(double[][]::new))
                .toList();
        var line = new StringBuilder();
        for (int row = 0; row < trace.grid().rows(); row++) {
            line.setLength(0);
            line.append(Numbers.exact(trace.grid().step().clockAt(startNanos, row)));
            for (double[][] cell : cells) {
                for (int element = 0; element < cell.length; element++) {
                    line.append(element == 0 ? ',' : ' ').append(Numbers.plain(cell[element][row]));
                }
            }
            out.append(line.append('\n'));
        }
    }

    /** Appends a row that need not lie on a grid, from the value of each signal. */
    public static void writeRow(long nanos, Map<String, Double> values, Map<String, List<String>> columns, Writer out)
            throws IOException {
        out.write(Numbers.exact(Times.seconds(nanos)));
        for (List<String> signals : columns.values()) {
            out.write(signals.stream()
                    .map(signal -> Numbers.plain(Objects.requireNonNull(values.get(signal))))
                    .collect(Collectors.joining(" ", ",", "")));
        }
        out.write('\n');
    }

    /** Reads back the signals of a trace that {@link #write(Trace, Writer)} wrote on a grid. */
    public static Trace read(Path file, Grid grid, List<String> names) throws IOException {
        var columns = new LinkedHashMap<String, double[]>();
        try (CSVParser parser = CSVFormat.RFC4180.parse(Files.newBufferedReader(file))) {
            Iterator<CSVRecord> records = parser.iterator();
            List<String> header = records.next().toList();
            List<String> signals = header.subList(1, header.size());
            int[] cells = names.stream()
                    .mapToInt(name -> signals.indexOf(asText(name)) + 1)
                    .toArray();
            if (Arrays.stream(cells).anyMatch(cell -> cell == 0)) {
                throw new IOException(file + " does not have all of the columns " + names);
            }
            double[][] values = new double[cells.length][grid.rows()];
            for (int row = 0; row < grid.rows(); row++) {
                CSVRecord line = records.next();
                for (int column = 0; column < cells.length; column++) {
                    values[column][row] = Double.parseDouble(
                            line.get(cells[column]).replace("nan", "NaN").replace("inf", "Infinity"));
                }
            }
            names.forEach(name -> columns.put(name, values[columns.size()]));
        }
        return new Trace(grid, columns);
    }

    /** Keeps a spreadsheet from running a name as a formula. */
    public static String asText(String name) {
        return !name.isEmpty() && "=+-@\t".indexOf(name.charAt(0)) >= 0 ? "'" + name : name;
    }
}
