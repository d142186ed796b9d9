package org.tspec.io.table;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.text.TextFiles;

/** Finds the table in a file: its separator, its row of names, and where its data start. */
final class TableReader {
    /** The text and its cells are held in memory, at about ten times the size of the file. */
    private static final long MOST_BYTES = 256L << 20;

    /** How many rows decide the separator and the row of names. */
    private static final int SAMPLE_ROWS = 200;

    /** The comma is last and loses a tie, as it may be a decimal mark. */
    private static final String SEPARATORS = "\t;|,";

    private static final String PADDING = " \t\u00A0\u202F\u200B\uFEFF";
    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#[\u00A1\u00BF]?[\\p{Lu}/_]+[!?0]*");
    private static final String CODE = "bad-table";

    private static final Pattern WITH_SHEET = Pattern.compile("(?i)(.+\\.xls[xm])#(.+)");
    private static final byte[] ZIP_SIGNATURE = {'P', 'K', 3, 4};

    private final Path named;
    private final Path file;
    private final @Nullable String sheetName;
    private String where;

    TableReader(Path named) {
        this.named = named;
        Matcher parts = WITH_SHEET.matcher(String.valueOf(named.getFileName()));
        boolean hasSheet = parts.matches() && !Files.exists(named);
        file = hasSheet ? named.resolveSibling(parts.group(1)) : named;
        sheetName = hasSheet ? parts.group(2) : null;
        where = "'" + file + "'";
    }

    Path file() {
        return file;
    }

    /** {@code namesOptional} is as in {@link Table#readMatrix}. */
    Table read(boolean namesOptional) throws InputException {
        byte[] bytes = bytes();
        if (isWorkbook(bytes)) {
            Workbook.Sheet sheet = Workbook.read(file, sheetName);
            where += ", sheet '" + sheet.name() + "'";
            return table(sheet.rows(), namesOptional, _ -> sheet.style());
        }
        String text = text(bytes);
        char separator = separator(text);
        var rows = new ArrayList<Table.Row>();
        OptionalLong broken = split(text, separator, Integer.MAX_VALUE, rows);
        if (broken.isPresent()) {
            throw problem(
                    ", row " + broken.getAsLong() + ": a quote is not closed",
                    "close it; a quote inside a quoted cell is written twice");
        }
        return table(rows, namesOptional, data -> NumberStyle.of(data, separator));
    }

    Optional<String> sheetAsCsv() throws IOException, InputException {
        return isWorkbook(bytes()) ? Optional.of(SheetCsv.of(Workbook.read(file, sheetName))) : Optional.empty();
    }

    private boolean isWorkbook(byte[] bytes) {
        return sheetName != null || Arrays.equals(Arrays.copyOf(bytes, ZIP_SIGNATURE.length), ZIP_SIGNATURE);
    }

    private Table table(List<Table.Row> rows, boolean namesOptional, Function<List<Table.Row>, NumberStyle> style)
            throws InputException {
        List<String> top = namesOptional && !rows.isEmpty() ? rows.getFirst().cells() : List.of();
        if (!top.isEmpty() && top.stream().allMatch(NumberStyle::isNumber)) {
            List<Table.Row> data = rows.stream().filter(row -> !isComment(row)).toList();
            var blank = new ColumnHeading("", "", "");
            return new Table(
                    named,
                    where,
                    Collections.nCopies(width(data), blank),
                    Set.of(),
                    List.of(),
                    data,
                    style.apply(data));
        }
        int header = isNumbering(top) ? 0 : header(rows);
        int first = header + 1;
        while (first < rows.size() && isAnnotation(rows.get(first))) {
            first++;
        }
        var head = new HeaderRows(
                rows.subList(Math.max(0, header - 1), header), rows.get(header), rows.subList(header + 1, first));
        List<ColumnHeading> headings = head.headings();
        List<Table.Row> data = rows.subList(first, rows.size()).stream()
                .filter(row -> !isComment(row))
                .toList();
        if (data.isEmpty()) {
            throw problem(
                    " has no numbers below the names in row " + rows.get(header).number(),
                    "add rows of numbers, separated by commas, semicolons or tabs");
        }
        for (Table.Row row : data) {
            if (row.cells().size() > headings.size()) {
                throw problem(
                        ", row " + row.number() + ", column " + row.cells().size() + ": this column has no name in row "
                                + rows.get(header).number(),
                        "name it or remove it; with decimal commas, separate the cells by semicolons");
            }
        }
        List<Table.Row> notes = Stream.concat(rows.subList(0, header).stream(), head.below().stream())
                .toList();
        return new Table(named, where, headings, head.heldColumns(), notes, data, style.apply(data));
    }

    private static int width(List<Table.Row> rows) {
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

    private byte[] bytes() throws InputException {
        if (!Files.exists(file)) {
            throw new InputException(
                    "missing-file",
                    "the table '" + file + "' does not exist",
                    Hints.forMissingFile(file, "check the path"));
        }
        try {
            if (Files.size(file) > MOST_BYTES) {
                throw problem(" is larger than " + (MOST_BYTES >> 20) + " MiB", "keep fewer rows or columns");
            }
            return Files.readAllBytes(file);
        } catch (IOException failure) {
            throw problem(" cannot be read: " + Hints.cause(failure), "name a file that you may read");
        }
    }

    private String text(byte[] bytes) throws InputException {
        String text = TextFiles.decode(bytes);
        if (text.indexOf('\0') >= 0 || text.startsWith("MATLAB ")) {
            throw problem(
                    " is not text, nor an xlsx workbook",
                    "save an xls workbook or a MAT-file as CSV or xlsx, without a password");
        }
        // Old programs end a file with Ctrl-Z.
        return StringUtils.stripEnd(text, "\u001A");
    }

    static String unpadded(String cell) {
        return StringUtils.strip(cell, PADDING);
    }

    /** The one that sets the most numbers apart. */
    private static char separator(String text) {
        char best = ',';
        long most = 0;
        for (int index = 0; index < SEPARATORS.length(); index++) {
            var rows = new ArrayList<Table.Row>();
            var _ = split(text, SEPARATORS.charAt(index), SAMPLE_ROWS, rows);
            long numbers = rows.stream()
                    .filter(row -> row.cells().size() > 1)
                    .flatMap(row -> row.cells().stream())
                    .filter(NumberStyle::isNumber)
                    .count();
            if (numbers > most) {
                best = SEPARATORS.charAt(index);
                most = numbers;
            }
        }
        return best;
    }

    /**
     * Adds the rows that are not blank, without the empty cells at their ends.
     *
     * @return the number of the row whose quote is not closed, if there is one
     */
    private static OptionalLong split(String text, char separator, int most, List<Table.Row> rows) {
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .get();
        long number = 0;
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (CSVRecord row : parser) {
                number++;
                var cells = new ArrayList<String>(row.size());
                row.forEach(cell -> cells.add(unpadded(cell)));
                while (!cells.isEmpty() && cells.getLast().isEmpty()) {
                    cells.removeLast();
                }
                if (!cells.isEmpty()) {
                    rows.add(new Table.Row(number, List.copyOf(cells)));
                }
                if (rows.size() == most) {
                    break;
                }
            }
            return OptionalLong.empty();
        } catch (IOException | UncheckedIOException _) {
            return OptionalLong.of(number + 1);
        }
    }

    /** Of the rows of words above the data, the last that names a time, or the first to start with t, or the widest. */
    private int header(List<Table.Row> rows) throws InputException {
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
                    boolean remark = timed >= 0 && isComment(rows.get(index)) && !isComment(rows.get(timed));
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
    private static boolean isAnnotation(Table.Row row) {
        return isComment(row)
                || TimeColumn.isUnit(ColumnHeading.unitIn(row.first()))
                || row.cells().stream()
                        .noneMatch(cell -> startsWithDigit(cell)
                                || SPREADSHEET_ERROR.matcher(cell).matches());
    }

    /** A spreadsheet's error, such as #N/A, is no comment. */
    static boolean isComment(Table.Row row) {
        return row.cell(0).startsWith("#")
                && !SPREADSHEET_ERROR.matcher(row.cell(0)).matches();
    }

    private InputException problem(String rest, String cure) {
        return new InputException(CODE, where + rest, cure);
    }
}
