package org.tspec.io.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.InputException;

/** Finds the table in rows of text: its row of names, its units, and where its data start. */
final class TableLayout {

    /** How many rows decide the separator and the row of names. */
    static final int SAMPLE_ROWS = 200;

    private static final int MOST_ROWS = 2_000_000_000;

    /** As Simulink describes a signal below its name. A parameter's value may stand in the same row. */
    private static final Pattern PROPERTY = Pattern.compile(
            "(?:Type|Enum|Fixdt|Unit|Interp|Sync|Source|BlockPath|PortIndex|Name|Dimensions?|(?:Abs|Rel|Time|Leading|Lagging)Tol):.*");

    private final String where;
    private final RowSource source;
    private final Function<DecimalMarks, NumberStyle> style;
    private final boolean endsWithLine;
    private final DecimalMarks marks = new DecimalMarks();

    /** With their empty cells: the last row of the data so far, and the narrowest before it. */
    private int lastWidth = Integer.MAX_VALUE;

    private int leastWidth = Integer.MAX_VALUE;

    /** The first rows of the source. */
    private final List<TextRow> rows;

    TableLayout(TextCells cells) throws InputException {
        where = cells.where();
        source = cells.rows();
        style = cells.style();
        endsWithLine = cells.endsWithLine();
        rows = source.slice(0, SAMPLE_ROWS);
    }

    TableContents contents(boolean namesOptional) throws InputException {
        List<String> top = namesOptional && !rows.isEmpty() ? rows.getFirst() : List.of();
        return !top.isEmpty() && top.stream().allMatch(NumberStyle::isNumber)
                ? withoutNames()
                : withNamesAt(isNumbering(top) ? 0 : header());
    }

    private TableContents withoutNames() throws InputException {
        var widths = new IntSummaryStatistics();
        RowSource data = source.dataFrom(0);
        int count = data.forEach((index, row) -> {
            widths.accept(row.size());
            return survey(index, row);
        });
        return contents(Collections.nCopies(widths.getMax(), ColumnHeading.of("")), List.of(), data, count);
    }

    private TableContents withNamesAt(int header) throws InputException {
        TextRow names = rows.get(header);
        var below = new ArrayList<TextRow>();
        source.forEach((index, row) -> index <= header || (isAnnotation(row) && below.add(row)));
        RowSource data = source.dataFrom(header + 1 + below.size());
        int count = data.forEach((index, row) -> {
            if (row.size() > names.size()) {
                throw problem(
                        ", row " + row.number() + ", column " + row.size() + ": this column has no name in row "
                                + names.number(),
                        "name it or remove it; with decimal commas, separate the cells by semicolons");
            }
            return survey(index, row);
        });
        if (count == 0) {
            throw problem(
                    " has no numbers below the names in row " + names.number(),
                    "add rows of numbers, separated by commas, semicolons or tabs");
        }
        return contents(
                new HeaderRows(rows.subList(Math.max(0, header - 1), header), names, below).headings(),
                Stream.concat(rows.subList(0, header).stream(), below.stream().filter(row -> !hasProperty(row)))
                        .toList(),
                data,
                count);
    }

    private boolean survey(int index, TextRow row) throws InputException {
        if (index == MOST_ROWS) {
            throw problem(" has more than " + MOST_ROWS + " rows", "keep fewer rows");
        }
        marks.add(row);
        leastWidth = Math.min(leastWidth, lastWidth);
        lastWidth = row.width();
        return true;
    }

    private TableContents contents(List<ColumnHeading> headings, List<TextRow> notes, RowSource data, int count) {
        NumberStyle found = style.apply(marks);
        return new TableContents(
                where,
                headings,
                List.of(new TableContents.ColumnGroup(0, headings.size(), count, -1)),
                notes,
                found,
                data,
                new ColumnParser(data, found, count, headings),
                !endsWithLine && count > 1 && lastWidth < leastWidth);
    }

    /** As pandas names the columns of an array: its numbers count from 0, and the other cells are empty or words. */
    private static boolean isNumbering(List<String> cells) {
        List<String> numbers = cells.stream().filter(NumberStyle::isNumber).toList();
        return !numbers.isEmpty()
                && (cells.getFirst().isEmpty() || NumberStyle.isNumber(cells.getFirst()))
                && IntStream.range(0, numbers.size())
                        .allMatch(at -> numbers.get(at).equals(String.valueOf(at)));
    }

    /** Of the rows of words above the data, the last that names a time, or the first that may, or the widest. */
    private int header() throws InputException {
        int widest = -1;
        int timed = -1;
        int shortTimed = -1;
        for (int index = 0; index < rows.size(); index++) {
            TextRow cells = rows.get(index);
            if (!cells.hasNumber()) {
                if (widest < 0 || cells.size() > rows.get(widest).size()) {
                    widest = index;
                }
                var head = new HeaderRows(cells);
                if (cells.size() > 1 && head.headings().stream().anyMatch(ColumnHeading::isTime)) {
                    boolean remark =
                            timed >= 0 && cells.isComment() && !rows.get(timed).isComment();
                    timed = remark ? timed : index;
                } else if (cells.size() > 1 && shortTimed < 0 && head.mayNameTime()) {
                    shortTimed = index;
                }
            } else if (timed >= 0 || startsWithDigit(cells.first())) {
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
                || hasProperty(row)
                || TimeUnits.isUnit(ColumnHeading.unitIn(row.first()))
                || row.stream().noneMatch(cell -> startsWithDigit(cell) || TextRow.isSpreadsheetError(cell));
    }

    private static boolean hasProperty(TextRow row) {
        return !startsWithDigit(row.get(0)) && row.stream().anyMatch(PROPERTY.asMatchPredicate());
    }

    private InputException problem(String rest, String cure) {
        return new InputException("bad-table", where + rest, cure);
    }
}
