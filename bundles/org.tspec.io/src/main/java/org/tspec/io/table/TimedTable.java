package org.tspec.io.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Times;

/**
 * A table of signals over time. Each has the times of its own column of times, and a sample in each row in which its
 * cell is not missing. Times of a calendar or of the day count from the table's first.
 */
public final class TimedTable {
    private final Table table;
    private final TimeColumns timeColumns;
    private final long startNanos;
    private final Map<Integer, TimeAxis> axes = new HashMap<>();
    private final Map<Integer, RecordedSignal> signals = new HashMap<>();

    private TimedTable(Table table, TimeColumns timeColumns, long startNanos) {
        this.table = table;
        this.timeColumns = timeColumns;
        this.startNanos = startNanos;
    }

    public static TimedTable of(Table table) throws InputException {
        return of(table, null);
    }

    /** {@code timeColumn} is the user's choice for the times; null leaves it to the names. */
    public static TimedTable of(Table table, @Nullable String timeColumn) throws InputException {
        table.requireWhole();
        return new TimedTable(table, new TimeColumns(table, timeColumn), 0);
    }

    /** The same, with the times of a model's clock counted from its start. */
    public TimedTable since(long clockNanos) {
        return new TimedTable(table, timeColumns, clockNanos);
    }

    public Table table() {
        return table;
    }

    public boolean isTime(int column) {
        return timeColumns.isTime(column);
    }

    /** The columns that have a name and times, and are no times themselves. */
    public List<Integer> signalColumns() {
        return IntStream.range(0, table.headings().size())
                .filter(column -> !isTime(column)
                        && timeColumns.hasTimes(column)
                        && table.headings().get(column).namesSignal())
                .boxed()
                .toList();
    }

    /** The column of a signal's times. */
    public int timeColumn(int column) throws InputException {
        return timeColumns.of(column);
    }

    /** Reads some signals and their times in as few passes over the file as its format allows. */
    public void load(Collection<Integer> columns) throws InputException {
        var wanted = new TreeSet<>(columns);
        for (int column : columns) {
            wanted.add(timeColumns.of(column));
        }
        table.load(wanted.stream().mapToInt(Integer::intValue).toArray());
    }

    /** The time of each row, in a table that has one column of times and no row without. */
    public TimeSeries rowTimes() throws InputException {
        int[] all = timeColumns.all();
        TimeAxis axis = axis(all[0]);
        for (int column : all) {
            if (!Arrays.equals(axis(column).nanos(), axis.nanos())) {
                throw new InputException(
                        "bad-table",
                        table.where() + " has times in columns " + (all[0] + 1) + " and " + (column + 1),
                        "bring the signals onto one column of times (in MATLAB: synchronize)");
            }
        }
        for (int row = 0; row < axis.nanos().length; row++) {
            requireTime(axis, row, all[0]);
        }
        return new TimeSeries(axis.nanos(), axis.unitStated());
    }

    /** A column's samples, of which it has at least one. */
    public synchronized RecordedSignal signal(int column) throws InputException {
        RecordedSignal signal = signals.get(column);
        if (signal == null) {
            load(List.of(column));
            signal = signal(column, table.numbersWithGaps(column));
            signals.put(column, signal);
        }
        return signal;
    }

    /** The elements of a column that has {@code size} numbers in each cell. */
    public List<RecordedSignal> elements(int column, int size) throws InputException {
        var elements = new ArrayList<RecordedSignal>();
        for (double[] values :
                size == 1 ? new double[][] {table.numbersWithGaps(column)} : table.arrays(column, size)) {
            elements.add(signal(column, values));
        }
        return elements;
    }

    /** The samples among a column's cells, each of which is NaN if it is missing. */
    public RecordedSignal signal(int column, double[] cells) throws InputException {
        int time = timeColumns.of(column);
        TimeAxis axis = axis(time);
        long[] all = axis.nanos();
        int count = 0;
        long from = Long.MAX_VALUE;
        long to = Long.MIN_VALUE;
        for (int row = 0; row < cells.length; row++) {
            if (!Double.isNaN(cells[row])) {
                requireTime(axis, row, time);
                count++;
            }
            if (all[row] != TimeAxis.NO_TIME) {
                from = Math.min(from, all[row]);
                to = all[row];
            }
        }
        if (count == 0) {
            throw new InputException(
                    "bad-table",
                    table.where() + " has no value for '"
                            + table.headings().get(column).text() + "'",
                    "record this signal too, or use another column");
        }
        if (count == cells.length) {
            return new RecordedSignal(new TimeSeries(all, axis.unitStated()), cells, from, to, true);
        }
        long[] nanos = new long[count];
        double[] values = new double[count];
        int timed = 0;
        for (int row = 0, sample = 0; row < cells.length; row++) {
            timed += all[row] == TimeAxis.NO_TIME ? 0 : 1;
            if (!Double.isNaN(cells[row])) {
                nanos[sample] = all[row];
                values[sample++] = cells[row];
            }
        }
        return new RecordedSignal(new TimeSeries(nanos, axis.unitStated()), values, from, to, timed == count);
    }

    private void requireTime(TimeAxis axis, int row, int time) throws InputException {
        if (axis.nanos()[row] == TimeAxis.NO_TIME) {
            String text = table.text(row, time);
            throw table.problem(
                    row,
                    time,
                    text.isEmpty() ? "the cell is empty" : "a time cannot be " + text,
                    "give the row a time, or remove it");
        }
    }

    private synchronized TimeAxis axis(int time) throws InputException {
        if (!axes.containsKey(time)) {
            TimeAxis axis = TimeAxis.read(table, time);
            if (axis.isAbsolute()) {
                readAbsoluteAxes(time, axis);
            } else {
                axes.put(time, axis.shifted(-startNanos));
            }
        }
        return Objects.requireNonNull(axes.get(time));
    }

    /** They all count from the earliest of their times. */
    private void readAbsoluteAxes(int time, TimeAxis known) throws InputException {
        var absolute = new HashMap<Integer, TimeAxis>();
        for (int column : timeColumns.all()) {
            TimeAxis axis = column == time ? known : TimeAxis.read(table, column);
            if (axis.isAbsolute()) {
                absolute.put(column, axis);
            }
        }
        double origin = absolute.values().stream()
                .mapToDouble(TimeAxis::originSeconds)
                .min()
                .orElseThrow();
        absolute.forEach((column, axis) -> axes.put(
                column,
                axis.shifted(TimeAxis.wholeMicros(Math.min(axis.originSeconds() - origin, Times.MOST_START_SECONDS)))));
    }

    /** A problem with one of the samples that {@link #signal(int)} gives, which names its cell. */
    public InputException problem(int column, int sample, String cause, String cure) throws InputException {
        double[] cells = table.hasOnlyNumbers(column) ? table.numbersWithGaps(column) : new double[table.rows()];
        int row = IntStream.range(0, cells.length)
                .filter(at -> !Double.isNaN(cells[at]))
                .skip(sample)
                .findFirst()
                .orElseThrow();
        return table.problem(row, column, cause, cure);
    }
}
