package org.tspec.io.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;

/** A table of measurements as they were logged: with dates, in any order, with missing cells and columns of text. */
public final class MeasurementLog {
    private static final Pattern DATE_NAME = Pattern.compile("date|datum", Pattern.CASE_INSENSITIVE);
    private static final Pattern CONTROL = Pattern.compile("\\p{Cntrl}+");

    /** How many of a column's cells decide what it holds. */
    private static final int SAMPLE = 200;

    private final Table table;
    private final int timeColumn;
    private final Map<String, Integer> numeric = new LinkedHashMap<>();

    /** For each column, its first cells that are not missing. */
    private final List<List<String>> samples;

    private MeasurementLog(Table table, @Nullable String timeName) throws InputException {
        this.table = table;
        samples = sample(table);
        timeColumn = timeName != null
                ? table.requireColumn(timeName)
                : TimestampParser.firstHolding(table, samples::get, TimestampParser::isDate)
                        .orElseGet(this::namedAsTime);
        for (int column = 0; column < table.headings().size(); column++) {
            String text = table.headings().get(column).text();
            if (column != timeColumn
                    && !text.isEmpty()
                    && TimestampParser.areMostly(samples.get(column), NumberStyle::isNumber)) {
                // Refuses a name that stands twice.
                numeric.put(name(column), table.column(text).orElseThrow());
            }
        }
    }

    /** With no {@code timeName}, the times are in the first column that has dates or else that is named as a time. */
    public static MeasurementLog of(Table table, @Nullable String timeName) throws InputException {
        return new MeasurementLog(table, timeName);
    }

    private static List<List<String>> sample(Table table) throws InputException {
        List<List<String>> samples = table.headings().stream()
                .<List<String>>map(_ -> new ArrayList<>())
                .toList();
        table.texts().forEach((_, row) -> {
            for (int column = 0; column < samples.size(); column++) {
                if (samples.get(column).size() < SAMPLE && !NumberColumn.isMissing(row.get(column))) {
                    samples.get(column).add(row.get(column));
                }
            }
            return samples.stream().anyMatch(cells -> cells.size() < SAMPLE);
        });
        return samples;
    }

    /** -1 if no column is. */
    private int namedAsTime() {
        return TimeColumns.byName(table, table.groups().getFirst())
                .orElseGet(() -> Arrays.stream(table.columnsWhere(
                                heading -> DATE_NAME.matcher(heading.name()).matches()))
                        .findFirst()
                        .orElse(-1));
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
        int column = table.requireColumn(name);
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
        return Arrays.stream(table.numbersWithGaps(numeric.getOrDefault(name, -1)))
                .map(value -> Double.isFinite(value) ? value : Double.NaN)
                .toArray();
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
        if (table.isNumeric(timeColumn)
                && Arrays.stream(table.numbers(timeColumn)).noneMatch(Double::isInfinite)) {
            return table.numbers(timeColumn);
        }
        return TimestampParser.forObservations(table, timeColumn, samples::get, dayFirst);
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
