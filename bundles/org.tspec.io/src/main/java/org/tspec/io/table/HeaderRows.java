package org.tspec.io.table;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows that describe a table's columns.
 *
 * @param above the row before the names, if there is one
 * @param below those between the names and the data
 */
record HeaderRows(List<TextRow> above, TextRow names, List<TextRow> below) {
    private static final Pattern BEFORE_NAME = Pattern.compile("^[#%]\\s+|^'(?=[-=+@][^']*$)");
    private static final Pattern COMMENT_MARK = Pattern.compile("^#\\s*");

    /** As Simulink marks a signal that keeps its value from one row to the next. */
    private static final Pattern HELD = Pattern.compile("Interp:\\s*zoh", Pattern.CASE_INSENSITIVE);

    HeaderRows(TextRow names) {
        this(List.of(), names, List.of());
    }

    List<ColumnHeading> headings() {
        Optional<TextRow> units = units();
        return columns()
                .mapToObj(column -> ColumnHeading.of(
                        name(column),
                        cellsBelow(column)
                                .filter(cell -> cell.startsWith("Unit:"))
                                .findFirst()
                                .or(() -> units.map(row -> uncommented(row, column)))
                                .orElse(""),
                        cellsBelow(column).anyMatch(HELD.asMatchPredicate())))
                .toList();
    }

    /** The row that gives the time a unit, wherever it is, so that milliseconds never pass for seconds. */
    private Optional<TextRow> units() {
        int[] times = columns()
                .filter(column -> ColumnHeading.of(name(column)).mayBeTime(column == 0) || isShortTime(column))
                .toArray();
        return Stream.concat(below.stream(), above.stream().filter(row -> !row.hasNumber()))
                .filter(row -> IntStream.of(times)
                        .anyMatch(column -> TimeUnits.isUnit(ColumnHeading.unitIn(uncommented(row, column)))))
                .findFirst()
                .or(() -> below.stream().filter(row -> !row.isComment()).findFirst());
    }

    /** Whether the first name is t, or one is such as timestamp or time_ms. */
    boolean mayNameTime() {
        return columns()
                .anyMatch(column ->
                        isShortTime(column) || ColumnHeading.of(name(column)).mayBeTime(column == 0));
    }

    private boolean isShortTime(int column) {
        return ColumnHeading.of(name(column)).name().equalsIgnoreCase("t")
                && names.subList(0, column).stream().allMatch(String::isEmpty);
    }

    /** NumPy writes the names as a comment, and a trace keeps them from being run as formulas. */
    private String name(int column) {
        return BEFORE_NAME.matcher(names.get(column)).replaceFirst("");
    }

    private static String uncommented(TextRow row, int column) {
        return COMMENT_MARK.matcher(row.get(column)).replaceFirst("");
    }

    private Stream<String> cellsBelow(int column) {
        return below.stream().map(row -> row.get(column));
    }

    private IntStream columns() {
        return IntStream.range(0, names.size());
    }
}
