package org.tspec.core.table;

import java.util.Arrays;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.text.Letters;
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
            Map.entry("h", 3600.0),
            Map.entry("hr", 3600.0));

    private static final Pattern CLOCK = Pattern.compile("(\\d+):([0-5]\\d):([0-5]\\d(?:[.,]\\d+)?)");
    private static final Pattern WITH_UNIT = Pattern.compile("(.*\\d)\\s*(\\p{L}+)");

    private static final int SINGLE_PRECISION_BITS = 23;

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
        Double scale = SECONDS_PER_UNIT.get(unit.isEmpty() ? "s" : Letters.lower(unit));
        if (scale == null) {
            throw new InputException(
                    "bad-table",
                    table.where() + ", column " + (column + 1) + ": '" + unit + "' is not a unit of time",
                    "use s, ms, us, ns, min or h");
        }
        long[] nanos = new long[table.rows()];
        for (int row = 0; row < nanos.length; row++) {
            double seconds = seconds(table, row, column, scale);
            if (!(Math.abs(seconds) <= Times.MOST_SECONDS)) {
                throw table.problem(
                        row,
                        column,
                        "a time cannot be " + table.text(row, column),
                        "count from the start of the run, up to " + Times.format(Times.nanos(Times.MOST_SECONDS)));
            }
            nanos[row] = Times.nanos(seconds);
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

    /** MATLAB writes the times of a timetable as "0.5 sec", and spreadsheets write them as "00:00:00.5". */
    private static double seconds(Table table, int row, int column, double scale) throws InputException {
        String text = table.text(row, column);
        Matcher clock = CLOCK.matcher(text);
        if (clock.matches()) {
            double minutes = 60 * Double.parseDouble(clock.group(1)) + Double.parseDouble(clock.group(2));
            if (row == 0 && minutes > 0) {
                throw table.problem(row, column, text + " looks like a time of day", "count from the start of the run");
            }
            return 60 * minutes + Double.parseDouble(clock.group(3).replace(',', '.'));
        }
        Matcher parts = WITH_UNIT.matcher(text);
        Double own = parts.matches() ? SECONDS_PER_UNIT.get(parts.group(2)) : null;
        if (own != null) {
            return own * table.number(parts.group(1), row, column);
        }
        return scale * table.number(text, row, column);
    }

    private static int timeColumn(Table table) throws InputException {
        int first = Arrays.stream(table.columnsWhere(heading -> !heading.text().isEmpty()))
                .findFirst()
                .orElse(0);
        String firstName = table.headings().get(first).name();
        // Beside a column called time or t, one called Tout is a temperature.
        int[] named = table.columnsWhere(heading -> heading.name().equalsIgnoreCase("time"));
        if (named.length == 0 && !firstName.equals("t")) {
            named = table.columnsWhere(Heading::isTime);
        }
        if (named.length > 1) {
            throw new InputException(
                    "bad-table",
                    table.where() + " has times in columns " + (named[0] + 1) + " and " + (named[1] + 1),
                    "bring the signals onto one time column; in MATLAB, 'synchronize' does that");
        }
        if (named.length == 0 && !firstName.equalsIgnoreCase("t")) {
            throw new InputException(
                    "bad-table",
                    table.where() + " has no column 'time', only "
                            + Hints.list(
                                    table.headings().stream().map(Heading::text).toList()),
                    "call the column of times 'time', and separate cells by commas, semicolons or tabs");
        }
        return named.length == 0 ? first : named[0];
    }

    static boolean isTimeUnit(String unit) {
        return SECONDS_PER_UNIT.containsKey(unit);
    }

    /** Which column of the table holds the times. */
    public int column() {
        return column;
    }

    /** The time of a row of the table. */
    public long nanosAt(int row) {
        return nanos[row];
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
            left = lastRowUpTo(now, left);
            // A tool that rounds its times may put this row's value a little later, and it must not come a row late.
            // The grid's own step was rounded too, by up to half a nanosecond.
            long slack = Math.min(grid.stepNanos() / 1000, Math.max(now >> SINGLE_PRECISION_BITS, (row + 1L) / 2));
            if (nanos[left] < now - slack && left + 1 < nanos.length && nanos[left + 1] <= now + slack) {
                now = nanos[left + 1];
                left = lastRowUpTo(now, left);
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

    private int lastRowUpTo(long time, int from) {
        int row = from;
        while (row + 1 < nanos.length && nanos[row + 1] <= time) {
            row++;
        }
        return row;
    }
}
