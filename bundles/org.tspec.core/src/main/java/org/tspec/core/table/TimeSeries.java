package org.tspec.core.table;

import java.util.Locale;
import java.util.Map;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Times;

/** The times of a table's rows, which carry its columns over to a grid. A repeated time marks a jump. */
public final class TimeSeries {
    private static final Map<String, Double> SECONDS_PER_UNIT = Map.ofEntries(
            Map.entry("s", 1.0),
            Map.entry("sec", 1.0),
            Map.entry("second", 1.0),
            Map.entry("seconds", 1.0),
            Map.entry("ms", 1e-3),
            Map.entry("us", 1e-6),
            Map.entry("\u00B5s", 1e-6),
            Map.entry("\u03BCs", 1e-6),
            Map.entry("ns", 1e-9),
            Map.entry("min", 60.0),
            Map.entry("h", 3600.0));

    /** How a signal goes from one row to the next. */
    public enum Between {
        LINEAR,
        HELD
    }

    private final int column;
    private final long[] nanos;

    private TimeSeries(int column, long[] nanos) {
        this.column = column;
        this.nanos = nanos;
    }

    /** Reads the column called time, or else a first column called t. It is in seconds unless it names a unit. */
    public static TimeSeries of(Table table) throws InputException {
        int column = timeColumn(table);
        String unit = table.headings().get(column).unit();
        Double scale = SECONDS_PER_UNIT.get(unit.isEmpty() ? "s" : unit.toLowerCase(Locale.ROOT));
        if (scale == null) {
            throw new InputException(
                    "bad-table",
                    "'" + table.file() + "', column " + (column + 1) + ": '" + unit + "' is not a unit of time",
                    "use s, ms, us, ns, min or h");
        }
        double[] times = table.numbers(column);
        long[] nanos = new long[times.length];
        for (int row = 0; row < nanos.length; row++) {
            if (!(Math.abs(times[row] * scale) <= Times.MOST_SECONDS)) {
                throw table.problem(
                        row,
                        column,
                        "a time cannot be " + table.text(row, column),
                        "count from the start of the run, up to " + Times.format(Times.nanos(Times.MOST_SECONDS)));
            }
            nanos[row] = Times.nanos(times[row] * scale);
            if (row > 0 && nanos[row] < nanos[row - 1]) {
                throw table.problem(
                        row,
                        column,
                        "the time goes back from " + table.text(row - 1, column) + " to " + table.text(row, column),
                        "sort the rows by time");
            }
        }
        return new TimeSeries(column, nanos);
    }

    private static int timeColumn(Table table) throws InputException {
        int[] named = table.columnsWhere(Heading::isTime);
        if (named.length > 1) {
            throw new InputException(
                    "bad-table",
                    "'" + table.file() + "' has times in columns " + (named[0] + 1) + " and " + (named[1] + 1),
                    "bring the signals onto one time column; in MATLAB, 'synchronize' does that");
        }
        if (named.length == 0 && !table.headings().getFirst().name().equalsIgnoreCase("t")) {
            throw new InputException(
                    "bad-table",
                    "'" + table.file() + "' has no column 'time', only "
                            + Hints.list(
                                    table.headings().stream().map(Heading::text).toList()),
                    "call the column of times 'time', and separate cells by commas, semicolons or tabs");
        }
        return named.length == 0 ? 0 : named[0];
    }

    static boolean isTimeUnit(String unit) {
        return SECONDS_PER_UNIT.containsKey(unit);
    }

    /** Which column of the table holds the times. */
    public int column() {
        return column;
    }

    public long firstNanos() {
        return nanos[0];
    }

    public long lastNanos() {
        return nanos[nanos.length - 1];
    }

    /**
     * A column's values at the rows of a grid. At a jump the value is the one after it. Before the first row and after
     * the last, their values hold.
     */
    public double[] sample(double[] values, Between between, Grid grid) {
        double[] sampled = new double[grid.rows()];
        int left = 0;
        for (int row = 0; row < sampled.length; row++) {
            long now = grid.nanosAt(row);
            while (left + 1 < nanos.length && nanos[left + 1] <= now) {
                left++;
            }
            sampled[row] = values[left];
            if (between == Between.LINEAR
                    && now > nanos[left]
                    && left + 1 < nanos.length
                    && values[left + 1] != values[left]) {
                double share = (double) (now - nanos[left]) / (nanos[left + 1] - nanos[left]);
                sampled[row] += share * (values[left + 1] - values[left]);
            }
        }
        return sampled;
    }
}
