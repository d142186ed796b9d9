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
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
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
        write(trace, startNanos, columns, Set.of(), out);
    }

    /** Likewise, where the columns that are {@code textual} hold strings or binaries. */
    public static void write(
            Trace trace, long startNanos, Map<String, List<String>> columns, Set<String> textual, Writer out)
            throws IOException {
        var cells = new Cells(columns, textual, trace.texts());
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
                    .mapToObj(index ->
                            lines(trace, startNanos, cells, index * block, Math.min(block, rows - index * block)))
                    .toList()) {
                out.write(text);
            }
        }
    }

    private static String lines(Trace trace, long startNanos, Cells cells, int from, int count) {
        double[][][] values = cells.values(name -> trace.column(name, from, count));
        var text = new StringBuilder(count * 20 * (1 + values.length));
        for (int row = 0; row < count; row++) {
            cells.appendLine(trace.grid().step().clockAt(startNanos, (long) from + row), values, row, text);
        }
        return text.toString();
    }

    /** Spells the cells of a line. */
    private static final class Cells {
        private final Collection<List<String>> signals;
        private final boolean[] isText;
        private final List<String> texts;

        Cells(Map<String, List<String>> columns, Set<String> textual, List<String> texts) {
            signals = columns.values();
            this.texts = texts;
            isText = new boolean[columns.size()];
            int column = 0;
            for (String name : columns.keySet()) {
                isText[column++] = textual.contains(name);
            }
        }

        /** By column, element and row. */
        double[][][] values(Function<String, double[]> samples) {
            return signals.stream()
                    .map(own -> own.stream().map(samples).toArray(double[][]::new))
                    .toArray(double[][][]::new);
        }

        void appendLine(double seconds, double[][][] values, int row, StringBuilder line) {
            Numbers.appendExact(seconds, line);
            for (int column = 0; column < values.length; column++) {
                double[][] cell = values[column];
                if (isText[column]) {
                    String text = Arrays.stream(cell)
                            .map(element -> texts.get((int) element[row]))
                            .collect(Collectors.joining(" "));
                    line.append(',').append(CSVFormat.RFC4180.format(asText(text)));
                    continue;
                }
                for (int element = 0; element < cell.length; element++) {
                    Numbers.appendExact(cell[element][row], line.append(element == 0 ? ',' : ' '));
                }
            }
            line.append('\n');
        }
    }

    /** Appends a row that need not lie on a grid, from the value of each signal, and the texts that some stand for. */
    public static void writeRow(
            long nanos,
            Map<String, Double> values,
            List<String> texts,
            Map<String, List<String>> columns,
            Set<String> textual,
            Writer out)
            throws IOException {
        var cells = new Cells(columns, textual, texts);
        var line = new StringBuilder();
        cells.appendLine(
                Times.seconds(nanos),
                cells.values(signal -> new double[] {Objects.requireNonNull(values.get(signal))}),
                0,
                line);
        out.append(line);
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
