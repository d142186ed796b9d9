package org.tspec.io.table;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;

/**
 * A user's table with a row of names. Titles above that row, units below it, comments and blank rows are left out. Rows
 * and columns count from 0 here; messages count them as a spreadsheet does.
 *
 * <p>A column is read when it is first asked for, and is then kept as numbers.
 */
public final class Table {
    private static final Pattern SPACES = Pattern.compile("\\s+");

    /** In the order in which they are tried. */
    private static final List<TableFormat> FORMATS =
            List.of(new XlsxFormat(), new MdfFormat(), new MatFormat(), new ParquetFormat(), new CsvFormat());

    private final Path file;
    private final TableContents contents;

    Table(Path file, TableContents contents) {
        this.file = file;
        this.contents = contents;
    }

    /**
     * Reads a file of any format, and of text finds the encoding, separator, row of names and decimal mark. It has at
     * least one row. {@code book.xlsx#Name} names a sheet.
     */
    public static Table read(Path file) throws InputException {
        return read(file, false);
    }

    /**
     * Like {@link #read}, for a table whose columns may go by their places. If its first row is all numbers, it has no
     * names, and every heading is empty. The names {@code ,0,1} and {@code 0,1,label} that pandas writes are read too.
     */
    public static Table readMatrix(Path file) throws InputException {
        return read(file, true);
    }

    private static Table read(Path file, boolean namesOptional) throws InputException {
        try {
            var stored = new TableFile(file);
            return new Table(file, formatOf(stored).read(stored, namesOptional));
        } catch (OutOfMemoryError _) {
            throw outOfMemory("'" + file + "'");
        }
    }

    private static InputException outOfMemory(String subject) {
        return new InputException(
                "bad-table",
                subject + " does not fit into Java's " + (Runtime.getRuntime().maxMemory() >> 20) + " MiB of memory",
                "keep fewer rows, use fewer columns, or give Java more, as with TSPEC_JAVA_OPTIONS=-Xmx16g");
    }

    /** The file that holds the table of a name: the name itself, unless that ends in a workbook's sheet. */
    public static Path storedIn(Path named) {
        return TableFile.storedIn(named);
    }

    /** The sheet that {@link #read} would take, as CSV, without the rest of its workbook. Empty for a text file. */
    public static Optional<String> sheetAsCsv(Path named) throws IOException, InputException {
        var stored = new TableFile(named);
        return formatOf(stored).extract(stored);
    }

    /** All the cells of a text file or a sheet; empty for a binary file. */
    static Optional<TextCells> cellsOf(Path named) throws InputException {
        var stored = new TableFile(named);
        return formatOf(stored).cells(stored);
    }

    private static TableFormat formatOf(TableFile file) {
        return FORMATS.stream()
                .filter(format -> format.accepts(file))
                .findFirst()
                .orElseThrow();
    }

    public Path file() {
        return file;
    }

    /** The file and its sheet, as messages name them. */
    String where() {
        return contents.where();
    }

    /** The titles and comments above the data. */
    List<TextRow> notes() {
        return contents.notes();
    }

    NumberStyle style() {
        return contents.style();
    }

    /** One for each column. */
    public List<ColumnHeading> headings() {
        return contents.headings();
    }

    /** Whether the table says that a column keeps its value from one row to the next. */
    public boolean isHeld(int column) {
        return headings().get(column).held();
    }

    /** Of its longest column. Only in a binary file may the columns differ. */
    public int rows() {
        return groups().stream().mapToInt(TableContents.ColumnGroup::rows).max().orElseThrow();
    }

    List<TableContents.ColumnGroup> groups() {
        return contents.groups();
    }

    /** The texts that the file gives some of a column's values. */
    public Map<Double, String> labels(int column) {
        return contents.columns().labels(column);
    }

    /** Why a column cannot be read, if that is known without reading it; to follow its name. */
    public Optional<String> refusal(int column) {
        return contents.columns().refusal(column);
    }

    /** Refuses a text that stops in the middle of a row. */
    void requireWhole() throws InputException {
        if (contents.endsInRow()) {
            throw new InputException(
                    "bad-table",
                    where() + " is cut off: it ends in the middle of row "
                            + row(rows() - 1).number(),
                    "copy it again; if it is complete, end its last row with a line break");
        }
    }

    /** Like {@link #column}, for a name that must be there. */
    public int requireColumn(String name) throws InputException {
        return column(name)
                .orElseThrow(() -> new InputException(
                        "unknown-column",
                        where() + " has no column '" + name + "'",
                        Hints.forUnknown(
                                name,
                                headings().stream().map(ColumnHeading::text).toList(),
                                "")));
    }

    /** The column with this name: as it is written, or else followed by a unit. */
    public OptionalInt column(String name) throws InputException {
        int[] found = columnsWhere(heading -> heading.text().equals(name));
        if (found.length == 0) {
            found = columnsWhere(heading -> heading.name().equals(name));
        }
        if (found.length > 1) {
            Stream<String> texts = Arrays.stream(found)
                    .mapToObj(column -> headings().get(column).text());
            throw new InputException(
                    "bad-table",
                    where() + " has '" + name + "' twice, in columns " + (found[0] + 1) + " and " + (found[1] + 1),
                    texts.distinct().count() == 1
                            ? "remove or rename one"
                            : "name one in full: "
                                    + Hints.list(Arrays.stream(found)
                                            .mapToObj(column ->
                                                    headings().get(column).text())
                                            .toList()));
        }
        return Arrays.stream(found).findFirst();
    }

    int[] columnsWhere(Predicate<ColumnHeading> wanted) {
        return IntStream.range(0, headings().size())
                .filter(column -> wanted.test(headings().get(column)))
                .toArray();
    }

    /** The cells of the first row as they are written, one for each column. */
    public List<String> firstRow() throws InputException {
        return IntStream.range(0, headings().size()).mapToObj(row(0)::get).toList();
    }

    /** A cell as it is written; empty if it is missing. This may read the file up to its row. */
    String text(int row, int column) throws InputException {
        return contents.columns().text(row, column);
    }

    /** The cells of a column as they are written. */
    public List<String> texts(int column) throws InputException {
        return contents.columns().texts(column);
    }

    private TextRow row(int row) throws InputException {
        return texts().slice(row, 1).getFirst();
    }

    RowSource texts() {
        return contents.texts();
    }

    /** Reads some columns in as few passes over the file as its format allows. */
    void load(int... columns) throws InputException {
        try {
            contents.columns().load(columns);
        } catch (OutOfMemoryError _) {
            throw outOfMemory(where() + ", with its " + rows() + " rows,");
        }
    }

    private NumberColumn parsed(int column) throws InputException {
        try {
            return contents.columns().column(column);
        } catch (OutOfMemoryError _) {
            throw outOfMemory(where() + ", column " + (column + 1) + ", with its " + rows() + " rows,");
        }
    }

    /** Whether all cells of a column are numbers, so that there is no text to interpret. */
    boolean isNumeric(int column) throws InputException {
        return parsed(column).firstNonNumber == NumberColumn.NO_ROW;
    }

    /** The same, where cells may also be missing. */
    public boolean hasOnlyNumbers(int column) throws InputException {
        return parsed(column).firstText == NumberColumn.NO_ROW;
    }

    /**
     * A column of numbers. True is 1 and false 0; {@code nan} and {@code inf} are numbers, an empty cell is not. The
     * caller must not write to them.
     */
    public double[] numbers(int column) throws InputException {
        return numbersUnless(parsed(column).firstNonNumber, column);
    }

    /** Like {@link #numbers}, with NaN for a missing cell. */
    double[] numbersWithGaps(int column) throws InputException {
        return numbersUnless(parsed(column).firstText, column);
    }

    private double[] numbersUnless(int badRow, int column) throws InputException {
        if (badRow != NumberColumn.NO_ROW) {
            throw noNumber(text(badRow, column), badRow, column);
        }
        return parsed(column).values;
    }

    /** A column that has {@code size} numbers in each cell, with spaces between them; by element, then by row. */
    public double[][] arrays(int column, int size) throws InputException {
        if (size == 1 && isNumeric(column)) {
            return new double[][] {numbers(column)};
        }
        double[][] values = new double[size][rows()];
        texts().forEach((row, cells) -> {
            List<String> parts = SPACES.splitAsStream(cells.get(column))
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
                values[element][row] = parse(parts.get(element), row, column);
            }
            return row + 1 < rows();
        });
        return values;
    }

    /** A number in a part of a cell. */
    double parse(String text, int row, int column) throws InputException {
        return style().parse(text).orElseThrow(() -> noNumber(text, row, column));
    }

    private InputException noNumber(String text, int row, int column) {
        if (text.isEmpty()) {
            return problem(row, column, "the cell is empty", "give it a value, or remove the row");
        }
        if (text.equals(CellFormatter.UNCALCULATED)) {
            return problem(
                    row,
                    column,
                    "the workbook holds no value for this formula",
                    "open it in a spreadsheet program, recalculate it, and save it");
        }
        return NumberStyle.isNumber(text)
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
        try {
            return new InputException(
                    "bad-table", where() + ", " + contents.columns().place(row, column) + ": " + cause, cure);
        } catch (InputException unreadable) {
            return unreadable;
        }
    }
}
