package org.tspec.io.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.tspec.core.diagnostic.InputException;

/** Values by name, without times: a calibration, or the variants of a test. A value may be a number or a text. */
public final class ValueTable {
    private static final int MOST_CELLS = 5_000_000;

    private static final Pattern NAMES =
            Pattern.compile("(?i)(?:parameter|variable|signal)?[ _]?name|param(?:eter)?|variable|label|key");
    private static final Pattern VALUES = Pattern.compile("(?i)values?|wert|start");
    private static final Pattern UNITS = Pattern.compile("(?i)units?|einheit");
    private static final Pattern IN_BRACKETS = Pattern.compile("|-|\\[.*]|\\(.*\\)");

    private final String where;
    private final List<TextRow> rows = new ArrayList<>();
    private final NumberStyle style;

    /**
     * One value.
     *
     * @param number empty if the text is none
     * @param place the file, the row and the column, as messages name them
     */
    public record ValueCell(ColumnHeading heading, String text, OptionalDouble number, String place) {}

    /** Why the text of a value is no finite number. */
    public static InputException noNumber(String text, String place) {
        boolean ambiguous =
                NumberStyle.isNumber(text) && NumberStyle.UNKNOWN.parse(text).isEmpty();
        return new InputException(
                "bad-table",
                place + ": "
                        + (text.isEmpty()
                                ? "the value is missing"
                                : "'" + StringUtils.abbreviate(text, 60) + "' "
                                        + (ambiguous
                                                ? "may have a decimal mark or a thousands separator"
                                                : "is not a number")),
                "write a number without a unit and without thousands separators, or true or false");
    }

    private ValueTable(TextCells cells) throws InputException {
        where = cells.where();
        var marks = new DecimalMarks();
        long[] count = {0};
        cells.rows().dataFrom(0).forEach((_, row) -> {
            count[0] += row.size();
            if (count[0] > MOST_CELLS) {
                throw new InputException("bad-table", where + " has more than " + MOST_CELLS + " values", "split it");
            }
            marks.add(row);
            return rows.add(row);
        });
        style = cells.style().apply(marks);
    }

    /** Lines of a name, a value and perhaps a unit; or a row of names and a row of values; or the scalars of a MAT-file. */
    public static List<ValueCell> readList(Path file) throws InputException {
        Optional<TextCells> cells = Table.cellsOf(file);
        List<ValueCell> values = cells.isPresent()
                ? new ValueTable(cells.get()).list()
                : stored(Table.read(file), true).stream().flatMap(List::stream).toList();
        return requireSome(values, file, "write a name and a value on each line, as in: car.mass,1500");
    }

    /** A row of names, and a row of values for each variant. */
    public static List<List<ValueCell>> readRows(Path file) throws InputException {
        Optional<TextCells> cells = Table.cellsOf(file);
        return requireSome(
                cells.isPresent() ? new ValueTable(cells.get()).variants() : stored(Table.read(file), false),
                file,
                "write a row of names, and below it a row of values for each case");
    }

    private static <T> List<T> requireSome(List<T> values, Path file, String cure) throws InputException {
        if (values.isEmpty()) {
            throw new InputException("bad-table", "'" + file + "' has no values", cure);
        }
        return values;
    }

    private List<ValueCell> list() throws InputException {
        int header = IntStream.range(0, Math.min(rows.size(), TableLayout.SAMPLE_ROWS))
                .filter(row -> indexOf(rows.get(row), VALUES) >= 0
                        && !rows.get(row).hasNumber()
                        && rows.get(row).size() > 1)
                .findFirst()
                .orElse(-1);
        if (header < 0
                && rows.size() == 2
                && !rows.getFirst().hasNumber()
                && NumberStyle.isNumber(rows.getLast().first())) {
            return variants().stream().flatMap(List::stream).toList();
        }
        List<TextRow> lines = rows.subList(header + 1, rows.size());
        int first = IntStream.range(0, rows.isEmpty() ? 0 : rows.getLast().size())
                .filter(column -> rows.stream().anyMatch(row -> !row.get(column).isEmpty()))
                .findFirst()
                .orElse(0);
        int name = header < 0 || indexOf(rows.get(header), NAMES) < 0 ? first : indexOf(rows.get(header), NAMES);
        int value = header < 0 ? first + 1 : indexOf(rows.get(header), VALUES);
        int unit = header < 0 ? first + 2 : indexOf(rows.get(header), UNITS);
        for (TextRow title : rows.subList(0, Math.max(0, header))) {
            if (NumberStyle.isNumber(title.get(value))) {
                throw problem(
                        title,
                        value,
                        "this value stands above the row of names",
                        "move it down, or start its row with #");
            }
        }
        var values = new ArrayList<ValueCell>();
        for (TextRow line : lines) {
            String after = unit < 0 ? "" : line.get(unit);
            if (header < 0
                    ? NumberStyle.isNumber(after) && !after.equals("1")
                    : line.size() > rows.get(header).size()) {
                throw problem(
                        line,
                        line.size() - 1,
                        "there is more than one value",
                        "remove it; with decimal commas, separate the cells by semicolons");
            }
            values.add(cell(ColumnHeading.of(line.get(name), after, false), line, value));
        }
        return values;
    }

    private List<List<ValueCell>> variants() throws InputException {
        boolean wide = rows.stream().anyMatch(row -> row.size() > 1);
        List<TextRow> table =
                rows.stream().dropWhile(row -> wide && row.size() == 1).toList();
        if (table.size() < 2) {
            return List.of();
        }
        TextRow names = table.getFirst();
        boolean hasUnits = table.get(1).stream().allMatch(IN_BRACKETS.asMatchPredicate());
        List<ColumnHeading> headings = IntStream.range(0, names.size())
                .mapToObj(column -> ColumnHeading.of(
                        names.get(column), hasUnits ? table.get(1).get(column) : "", false))
                .toList();
        var variants = new ArrayList<List<ValueCell>>();
        for (TextRow row : table.subList(hasUnits ? 2 : 1, table.size())) {
            var cells = new ArrayList<ValueCell>();
            for (int column = 0; column < Math.max(names.size(), row.size()); column++) {
                if (!names.get(column).isEmpty()) {
                    cells.add(cell(headings.get(column), row, column));
                } else if (column > 0 && !row.get(column).isEmpty()) {
                    // A first column without a name is the index of a pandas frame.
                    throw problem(
                            row,
                            column,
                            "this column has no name in row " + names.number(),
                            "name it or remove it; with decimal commas, separate the cells by semicolons");
                }
            }
            variants.add(cells);
        }
        return variants;
    }

    /** Of a binary file, all of whose columns must have one length: 1 if {@code single}. */
    private static List<List<ValueCell>> stored(Table table, boolean single) throws InputException {
        int count = single
                ? 1
                : Math.min(table.rows(), MOST_CELLS / table.headings().size() + 1);
        List<List<ValueCell>> rows =
                Stream.<List<ValueCell>>generate(ArrayList::new).limit(count).toList();
        for (int column = 0; column < table.headings().size(); column++) {
            ColumnHeading heading = table.headings().get(column);
            List<String> texts = table.texts(column);
            if (texts.size() != count) {
                throw new InputException(
                        "bad-table",
                        table.where() + " has " + texts.size() + " values for '" + heading.text() + "', and not "
                                + count,
                        single
                                ? "save one number for each name"
                                : "save vectors of one length, with at most " + MOST_CELLS + " values in all");
            }
            for (int row = 0; row < count && !heading.text().isEmpty(); row++) {
                rows.get(row)
                        .add(new ValueCell(
                                heading,
                                texts.get(row),
                                NumberStyle.POINT.parse(texts.get(row)),
                                table.where() + (single ? "" : ", row " + (row + 1))));
            }
        }
        return rows;
    }

    private static int indexOf(TextRow row, Pattern word) {
        return IntStream.range(0, row.size())
                .filter(column -> word.matcher(row.get(column)).matches())
                .findFirst()
                .orElse(-1);
    }

    private ValueCell cell(ColumnHeading heading, TextRow row, int column) {
        return new ValueCell(heading, row.get(column), style.parse(row.get(column)), place(row, column));
    }

    private String place(TextRow row, int column) {
        return where + ", row " + row.number() + ", column " + (column + 1);
    }

    private InputException problem(TextRow row, int column, String cause, String cure) {
        return new InputException("bad-table", place(row, column) + ": " + cause, cure);
    }
}
