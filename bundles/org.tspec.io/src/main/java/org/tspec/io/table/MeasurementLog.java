package org.tspec.io.table;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;

/** A table of measurements as they were logged: with dates, in any order, with missing cells and columns of text. */
public final class MeasurementLog {
    private static final Pattern TIME_NAME =
            Pattern.compile("time[ _]?stamp|date([ _/]?time)?|datum|zeitstempel", Pattern.CASE_INSENSITIVE);
    private static final Pattern CONTROL = Pattern.compile("\\p{Cntrl}+");

    /** How many of a column's cells decide what it holds. */
    private static final int SAMPLE = 200;

    private final Table table;
    private final int timeColumn;
    private final Map<String, Integer> numeric = new LinkedHashMap<>();

    private MeasurementLog(Table table, int timeColumn) throws InputException {
        this.table = table;
        this.timeColumn = timeColumn;
        for (int column = 0; column < table.headings().size(); column++) {
            String text = table.headings().get(column).text();
            if (column != timeColumn && !text.isEmpty() && holds(table, column, NumberStyle::isNumber)) {
                // Refuses a name that stands twice.
                numeric.put(name(column), table.column(text).orElseThrow());
            }
        }
    }

    /** With no {@code timeName}, the times are in the first column that has dates or else that is named as a time. */
    public static MeasurementLog of(Table table, @Nullable String timeName) throws InputException {
        if (timeName != null) {
            return new MeasurementLog(table, find(table, timeName));
        }
        List<ColumnHeading> headings = table.headings();
        OptionalInt named = IntStream.range(0, headings.size())
                .filter(column -> headings.get(column).isTime()
                        || TIME_NAME.matcher(headings.get(column).name()).matches()
                        || (column == 0 && headings.get(column).name().equalsIgnoreCase("t")))
                .findFirst();
        return new MeasurementLog(
                table, firstHolding(table, TimestampParser::isDate).orElse(named.orElse(-1)));
    }

    private static int find(Table table, String name) throws InputException {
        OptionalInt column = table.column(name);
        if (column.isEmpty()) {
            throw new InputException(
                    "unknown-column",
                    table.where() + " has no column '" + name + "'",
                    Hints.forUnknown(
                            name,
                            table.headings().stream().map(ColumnHeading::text).toList(),
                            ""));
        }
        return column.getAsInt();
    }

    private static OptionalInt firstHolding(Table table, Predicate<String> kind) {
        return IntStream.range(0, table.headings().size())
                .filter(column -> holds(table, column, kind))
                .findFirst();
    }

    private static boolean holds(Table table, int column, Predicate<String> kind) {
        List<String> cells = IntStream.range(0, table.rows())
                .filter(row -> !table.isMissing(row, column))
                .mapToObj(row -> table.text(row, column))
                .limit(SAMPLE)
                .toList();
        return 2 * cells.stream().filter(kind).count() > cells.size();
    }

    private String name(int column) {
        return CONTROL.matcher(table.headings().get(column).text()).replaceAll(" ");
    }

    /** The name of the column of times; null if there is none. */
    public @Nullable String timeName() {
        return timeColumn < 0 ? null : name(timeColumn);
    }

    /** The columns of numbers, without that of the times. */
    public List<String> names() {
        return List.copyOf(numeric.keySet());
    }

    /** The one of {@link #names()} that a user means, who may leave out its unit. */
    public String resolve(String name) throws InputException {
        int column = find(table, name);
        if (!numeric.containsValue(column)) {
            throw new InputException(
                    "unknown-column",
                    "the column '" + name + "' of " + table.where()
                            + (column == timeColumn ? " holds the times" : " holds no numbers"),
                    Hints.forUnknown("", names(), "add a column of numbers, written without their unit"));
        }
        return name(column);
    }

    /** One of the columns of numbers. A missing or infinite value is NaN. */
    public double[] values(String name) throws InputException {
        return finite(numeric.getOrDefault(name, -1));
    }

    private double[] finite(int column) throws InputException {
        double[] values = new double[table.rows()];
        for (int row = 0; row < values.length; row++) {
            double value =
                    !table.isNumeric(column) && table.isMissing(row, column) ? Double.NaN : table.number(row, column);
            values[row] = Double.isFinite(value) ? value : Double.NaN;
        }
        return values;
    }

    /**
     * The time of each row, or its number if there is no column of times; NaN where it is missing.
     *
     * @param dayFirst how to read 01/02/2024; null leaves it to the other dates
     */
    public double[] times(@Nullable Boolean dayFirst) throws InputException {
        if (timeColumn < 0) {
            return IntStream.rangeClosed(1, table.rows()).asDoubleStream().toArray();
        }
        if (table.isNumeric(timeColumn)) {
            return finite(timeColumn);
        }
        int dates = firstHolding(table, cell -> TimestampParser.isDate(cell) && !cell.contains(":"))
                .orElse(-1);
        int clocks = firstHolding(table, TimestampParser::isClock).orElse(-1);
        boolean apart = dates >= 0 && clocks >= 0 && (timeColumn == dates || timeColumn == clocks);
        return new TimestampParser(table, apart ? dates : timeColumn, apart ? clocks : -1).read(dayFirst);
    }

    /** Of the rows with one of some times, the first for each time, from the earliest to the latest. */
    public static List<Integer> inOrder(double[] times) {
        var rows = new ArrayList<Integer>();
        for (int row : TimestampParser.order(times)) {
            if (rows.isEmpty() || times[row] > times[rows.getLast()]) {
                rows.add(row);
            }
        }
        return rows;
    }
}
