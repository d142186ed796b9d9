package org.tspec.core.trace;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Writes traces as CSV: time first, commas, decimal points, full precision. */
public final class TraceCsv {
    /** How many values are spelt as one piece of work. */
    private static final int BLOCK_VALUES = 50_000;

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
        int rows = trace.grid().rows();
        int block = Math.ceilDiv(
                BLOCK_VALUES, 1 + columns.values().stream().mapToInt(List::size).sum());
        int blocks = Math.ceilDiv(rows, block);
        // Spelling numbers is most of the cost of a long run, so all cores share it.
        int atOnce = 4 * Runtime.getRuntime().availableProcessors();
        for (int first = 0; first < blocks; first += atOnce) {
            IntStream indices = IntStream.range(first, Math.min(blocks, first + atOnce));
            for (String text : (blocks > atOnce ? indices.parallel() : indices)
                    .mapToObj(index -> lines(
                            trace, startNanos, columns.values(), index * block, Math.min(block, rows - index * block)))
                    .toList()) {
                out.write(text);
            }
        }
    }

    private static String lines(Trace trace, long startNanos, Collection<List<String>> columns, int from, int count) {
        double[][][] cells = columns.stream()
                .map(signals -> signals.stream()
                        .map(name -> trace.column(name, from, count))
                        .toArray(double[][]::new))
                .toArray(double[][][]::new);
        var text = new StringBuilder(count * 20 * (1 + cells.length));
        for (int row = 0; row < count; row++) {
            appendLine(trace.grid().step().clockAt(startNanos, (long) from + row), cells, row, text);
        }
        return text.toString();
    }

    private static void appendLine(double seconds, double[][][] cells, int row, StringBuilder text) {
        Numbers.appendExact(seconds, text);
        for (double[][] cell : cells) {
            for (int element = 0; element < cell.length; element++) {
                Numbers.appendExact(cell[element][row], text.append(element == 0 ? ',' : ' '));
            }
        }
        text.append('\n');
    }

    /** Appends a row that need not lie on a grid, from the value of each signal. */
    public static void writeRow(long nanos, Map<String, Double> values, Map<String, List<String>> columns, Writer out)
            throws IOException {
        double[][][] cells = columns.values().stream()
                .map(signals -> signals.stream()
                        .map(signal -> new double[] {Objects.requireNonNull(values.get(signal))})
                        .toArray(double[][]::new))
                .toArray(double[][][]::new);
        var text = new StringBuilder();
        appendLine(Times.seconds(nanos), cells, 0, text);
        out.append(text);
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
