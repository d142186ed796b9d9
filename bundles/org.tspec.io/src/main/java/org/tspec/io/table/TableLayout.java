package org.tspec.io.table;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.table.TableContents.Column;
import org.tspec.io.table.TableContents.TextCells;

/** Finds the table in rows of text: its row of names, its units, and where its data start. */
final class TableLayout {

    /** How many rows decide the separator and the row of names. */
    static final int SAMPLE_ROWS = 200;

    private final String where;
    private final List<TextRow> rows;
    private final Function<List<TextRow>, NumberStyle> style;

    /** {@code style} gives the decimal mark for the rows that turn out to be the data. */
    TableLayout(String where, List<TextRow> rows, Function<List<TextRow>, NumberStyle> style) {
        this.where = where;
        this.rows = rows;
        this.style = style;
    }

    TableContents contents(boolean namesOptional) throws InputException {
        List<String> top = namesOptional && !rows.isEmpty() ? rows.getFirst().cells() : List.of();
        if (!top.isEmpty() && top.stream().allMatch(NumberStyle::isNumber)) {
            List<TextRow> data = rows.stream().filter(row -> !row.isComment()).toList();
            var blank = new ColumnHeading("", "", "");
            return contents(Collections.nCopies(width(data), blank), Set.of(), List.of(), data);
        }
        int header = isNumbering(top) ? 0 : header();
        int first = header + 1;
        while (first < rows.size() && isAnnotation(rows.get(first))) {
            first++;
        }
        var head = new HeaderRows(
                rows.subList(Math.max(0, header - 1), header), rows.get(header), rows.subList(header + 1, first));
        List<ColumnHeading> headings = head.headings();
        List<TextRow> data = rows.subList(first, rows.size()).stream()
                .filter(row -> !row.isComment())
                .toList();
        if (data.isEmpty()) {
            throw problem(
                    " has no numbers below the names in row " + rows.get(header).number(),
                    "add rows of numbers, separated by commas, semicolons or tabs");
        }
        for (TextRow row : data) {
            if (row.cells().size() > headings.size()) {
                throw problem(
                        ", row " + row.number() + ", column " + row.cells().size() + ": this column has no name in row "
                                + rows.get(header).number(),
                        "name it or remove it; with decimal commas, separate the cells by semicolons");
            }
        }
        List<TextRow> notes = Stream.concat(rows.subList(0, header).stream(), head.below().stream())
                .toList();
        return contents(headings, head.heldColumns(), notes, data);
    }

    private TableContents contents(
            List<ColumnHeading> headings, Set<Integer> held, List<TextRow> notes, List<TextRow> data) {
        List<Column> columns = IntStream.range(0, headings.size())
                .mapToObj(column -> new Column(
                        headings.get(column),
                        held.contains(column),
                        new TextCells(row -> data.get(row).cell(column))))
                .toList();
        return new TableContents(
                where, columns, data.size(), row -> data.get(row).number(), notes, style.apply(data));
    }

    private static int width(List<TextRow> rows) {
        return rows.stream().mapToInt(row -> row.cells().size()).max().orElse(0);
    }

    /** As pandas names the columns of an array: its numbers count from 0, and the other cells are empty or words. */
    private static boolean isNumbering(List<String> cells) {
        List<String> numbers = cells.stream().filter(NumberStyle::isNumber).toList();
        return !numbers.isEmpty()
                && (cells.getFirst().isEmpty() || NumberStyle.isNumber(cells.getFirst()))
                && IntStream.range(0, numbers.size())
                        .allMatch(at -> numbers.get(at).equals(String.valueOf(at)));
    }

    /** Of the rows of words above the data, the last that names a time, or the first to start with t, or the widest. */
    private int header() throws InputException {
        int widest = -1;
        int timed = -1;
        int shortTimed = -1;
        for (int index = 0; index < Math.min(rows.size(), SAMPLE_ROWS); index++) {
            List<String> cells = rows.get(index).cells();
            if (cells.stream().noneMatch(NumberStyle::isNumber)) {
                if (widest < 0 || cells.size() > rows.get(widest).cells().size()) {
                    widest = index;
                }
                var head = new HeaderRows(rows.get(index));
                if (cells.size() > 1 && head.headings().stream().anyMatch(ColumnHeading::isTime)) {
                    boolean remark = timed >= 0
                            && rows.get(index).isComment()
                            && !rows.get(timed).isComment();
                    timed = remark ? timed : index;
                } else if (cells.size() > 1 && shortTimed < 0 && head.startsWithShortTime()) {
                    shortTimed = index;
                }
            } else if (timed >= 0 || startsWithDigit(rows.get(index).first())) {
                break;
            }
        }
        if (widest < 0) {
            throw problem(
                    rows.isEmpty()
                            ? " is empty"
                            : " has no row of names above row "
                                    + rows.getFirst().number(),
                    "start it with the names of the columns, as in: time,u");
        }
        return timed >= 0 ? timed : shortTimed >= 0 ? shortTimed : widest;
    }

    /** As numbers and dates do, and the labels of a preamble such as "Sample time,0.01" do not. */
    private static boolean startsWithDigit(String cell) {
        return NumberStyle.isNumber(cell) || (cell.length() > 1 && Character.isDigit(cell.charAt(0)));
    }

    /** Units or descriptions below the names. The unit of a ratio is 1, so a row that starts with "s" may have numbers. */
    private static boolean isAnnotation(TextRow row) {
        return row.isComment()
                || TimeUnits.isUnit(ColumnHeading.unitIn(row.first()))
                || row.cells().stream().noneMatch(cell -> startsWithDigit(cell) || TextRow.isSpreadsheetError(cell));
    }

    private InputException problem(String rest, String cure) {
        return new InputException("bad-table", where + rest, cure);
    }
}
