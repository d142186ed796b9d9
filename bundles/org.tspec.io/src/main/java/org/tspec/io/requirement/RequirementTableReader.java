package org.tspec.io.requirement;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.table.Table;
import org.tspec.io.text.TextFiles;

/** Reads a table of identifiers and texts. A {@link Table} finds its separator and its data by their numbers, and this has none. */
final class RequirementTableReader {
    private static final List<Character> SEPARATORS = List.of('\t', ';', ',', '|');

    /** So many rows are searched for the names of the columns. */
    private static final int MOST_TITLE_ROWS = 200;

    private RequirementTableReader() {}

    static List<DocumentItem> read(Path file) throws IOException, InputException {
        Optional<String> sheet = Table.sheetAsCsv(file);
        String text = sheet.isPresent() ? sheet.get() : TextFiles.decode(Files.readAllBytes(file));
        if (text.indexOf('\0') >= 0) {
            throw DocumentErrors.problem(
                    file, " is not text, nor an xlsx workbook", "save it as CSV or xlsx, without a password");
        }
        for (char separator : SEPARATORS) {
            CSVFormat format = CSVFormat.RFC4180
                    .builder()
                    .setDelimiter(separator)
                    .setIgnoreSurroundingSpaces(true)
                    .setTrailingData(true)
                    .get();
            try (CSVParser parser = CSVParser.parse(text, format)) {
                Iterator<CSVRecord> rows = parser.iterator();
                Optional<List<String>> names = names(rows);
                if (names.isPresent()) {
                    return items(file, names.get(), rows);
                }
            }
        }
        throw DocumentErrors.problem(
                file,
                " has no row that names a column of identifiers and one of texts",
                "name them ID and Text; to take inputs from a table, write 'drive from' in a test");
    }

    /** Reads up to the row that names an identifier and a text. */
    private static Optional<List<String>> names(Iterator<CSVRecord> rows) {
        try {
            for (int count = 0; count < MOST_TITLE_ROWS && rows.hasNext(); count++) {
                List<String> cells = rows.next().toList();
                ItemAttributes named = attributes(cells, cells);
                if (named.id().isPresent() && named.text().or(named::title).isPresent()) {
                    return Optional.of(cells);
                }
            }
        } catch (UncheckedIOException _) {
            // With another separator than the file's, a quote may seem to be open.
        }
        return Optional.empty();
    }

    /** A row without an identifier is a heading or a remark. So is one with mere words in its place, and no text. */
    private static List<DocumentItem> items(Path file, List<String> names, Iterator<CSVRecord> rows)
            throws InputException {
        var items = new ArrayList<DocumentItem>();
        List<String> used = ItemAttributes.withoutCounters(names);
        String place = "the row of names";
        try {
            while (rows.hasNext()) {
                CSVRecord row = rows.next();
                place = "row " + row.getRecordNumber();
                ItemAttributes cells = attributes(used, row.toList());
                Optional<String> id = cells.id();
                String text = cells.text().or(cells::title).orElse("");
                if (id.isEmpty()
                        || (text.isEmpty() && !id.get().matches("\\S*\\d\\S*"))
                        || row.toList().equals(names)
                        || cells.isBareHeading()
                        || cells.isExcluded()) {
                    continue;
                }
                if (row.stream().skip(names.size()).anyMatch(cell -> !cell.isBlank())) {
                    throw DocumentErrors.problem(
                            file,
                            ", " + place + ", has more cells than there are names of columns",
                            "put a text that holds the separator in double quotes");
                }
                items.add(new DocumentItem(id.get(), text, place));
            }
        } catch (UncheckedIOException _) {
            throw DocumentErrors.problem(
                    file,
                    " has a double quote after " + place + " that is never closed",
                    "close it; a quote within a quoted text is written twice");
        }
        return items;
    }

    private static ItemAttributes attributes(List<String> names, List<String> cells) {
        var attributes = new ItemAttributes();
        IntStream.range(0, Math.min(names.size(), cells.size()))
                .forEach(column -> attributes.put(names.get(column), cells.get(column)));
        return attributes;
    }
}
