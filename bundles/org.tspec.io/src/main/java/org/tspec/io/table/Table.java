package org.tspec.io.table;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.tspec.core.diagnostic.InputException;

/**
 * A user's table with a row of names. Titles above that row, units below it, comments and blank rows are left out. Rows
 * and columns count from 0 here; messages count them as a spreadsheet does.
 */
public final class Table {
    private static final Pattern SPACES = Pattern.compile("\\s+");

    private final Path file;
    private final String where;
    private final List<ColumnHeading> headings;
    private final Set<Integer> heldColumns;
    private final List<Row> notes;
    private final List<Row> rows;
    private final NumberStyle style;

    /** A row's cells without the spaces around them, and its number in the file, from 1. */
    record Row(long number, List<String> cells) {
        String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }

        /** The first cell that is not empty, as a table need not start in the first column. */
        String first() {
            for (String cell : cells) {
                if (!cell.isEmpty()) {
                    return cell;
                }
            }
            return "";
        }
    }

    Table(
            Path file,
            String where,
            List<ColumnHeading> headings,
            Set<Integer> heldColumns,
            List<Row> notes,
            List<Row> rows,
            NumberStyle style) {
        this.file = file;
        this.where = where;
        this.headings = List.copyOf(headings);
        this.heldColumns = heldColumns;
        this.notes = notes;
        this.rows = rows;
        this.style = style;
    }

    /**
     * Reads text or an xlsx workbook, and finds its encoding, separator, row of names and decimal mark. It has at least
     * one row. {@code book.xlsx#Name} names a sheet.
     */
    public static Table read(Path file) throws InputException {
        return new TableReader(file).read(false);
    }

    /**
     * Like {@link #read}, for a table whose columns may go by their places. If its first row is all numbers, it has no
     * names, and every heading is empty. The names {@code ,0,1} and {@code 0,1,label} that pandas writes are read too.
     */
    public static Table readMatrix(Path file) throws InputException {
        return new TableReader(file).read(true);
    }

    /** The file that holds the table of a name: the name itself, unless that ends in a workbook's sheet. */
    public static Path storedIn(Path named) {
        return new TableReader(named).file();
    }

    /** The sheet that {@link #read} would take, as CSV, without the rest of its workbook. Empty for a text file. */
    public static Optional<String> sheetAsCsv(Path named) throws IOException, InputException {
        return new TableReader(named).sheetAsCsv();
    }

    public Path file() {
        return file;
    }

    /** The file and its sheet, as messages name them. */
    String where() {
        return where;
    }

    /** The titles and comments above the data. */
    List<Row> notes() {
        return notes;
    }

    NumberStyle style() {
        return style;
    }

    /** One for each column. */
    public List<ColumnHeading> headings() {
        return headings;
    }

    /** Whether the table says that a column keeps its value from one row to the next. */
    public boolean isHeld(int column) {
        return heldColumns.contains(column);
    }

    public int rows() {
        return rows.size();
    }

    /** The column with this name: as it is written, or else followed by a unit. */
    public OptionalInt column(String name) throws InputException {
        int[] found = columnsWhere(heading -> heading.text().equals(name));
        if (found.length == 0) {
            found = columnsWhere(heading -> heading.name().equals(name));
        }
        if (found.length > 1) {
            throw new InputException(
                    "bad-table",
                    where + " has '" + name + "' twice, in columns " + (found[0] + 1) + " and " + (found[1] + 1),
                    "remove or rename one");
        }
        return Arrays.stream(found).findFirst();
    }

    int[] columnsWhere(Predicate<ColumnHeading> wanted) {
        return IntStream.range(0, headings.size())
                .filter(column -> wanted.test(headings.get(column)))
                .toArray();
    }

    /** A cell as it is written; empty if it is missing. */
    public String text(int row, int column) {
        return rows.get(row).cell(column);
    }

    /** A column of numbers. True is 1 and false 0; {@code nan} and {@code inf} are numbers, an empty cell is not. */
    public double[] numbers(int column) throws InputException {
        double[] values = new double[rows()];
        for (int row = 0; row < values.length; row++) {
            values[row] = number(text(row, column), row, column);
        }
        return values;
    }

    /** A column that has {@code size} numbers in each cell, with spaces between them; by element, then by row. */
    public double[][] arrays(int column, int size) throws InputException {
        double[][] values = new double[size][rows()];
        for (int row = 0; row < rows(); row++) {
            List<String> parts = SPACES.splitAsStream(text(row, column))
                    .filter(part -> !part.isEmpty())
                    .toList();
            if (parts.size() != size) {
                throw problem(
                        row,
                        column,
                        "the array has " + size + " elements, but this cell has " + parts.size(),
                        "write them all, with spaces between them");
            }
            for (int element = 0; element < size; element++) {
                values[element][row] = number(parts.get(element), row, column);
            }
        }
        return values;
    }

    double number(String text, int row, int column) throws InputException {
        OptionalDouble value = style.parse(text);
        if (value.isPresent()) {
            return value.getAsDouble();
        }
        if (text.isEmpty()) {
            throw problem(row, column, "the cell is empty", "give it a value, or remove the row");
        }
        if (text.equals(CellFormatter.UNCALCULATED)) {
            throw problem(
                    row,
                    column,
                    "the workbook holds no value for this formula",
                    "open it in a spreadsheet program, recalculate it, and save it");
        }
        throw NumberStyle.isNumber(text)
                ? problem(
                        row,
                        column,
                        "'" + text + "' may have a decimal mark or a thousands separator",
                        "save the table with one kind of decimal mark and without thousands separators, or add a"
                                + " decimal, as in " + text + "0")
                : problem(
                        row,
                        column,
                        "'" + StringUtils.abbreviate(text, 60) + "' is not a number",
                        "write a number without a unit, or true or false");
    }

    /** A problem with one cell, which names the file, the row and the column. */
    public InputException problem(int row, int column, String cause, String cure) {
        String name = headings.get(column).text();
        return new InputException(
                "bad-table",
                where + ", row " + rows.get(row).number() + ", column " + (column + 1)
                        + (name.isEmpty() ? "" : " (" + name + ")") + ": " + cause,
                cure);
    }
}
