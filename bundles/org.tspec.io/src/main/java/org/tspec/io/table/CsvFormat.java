package org.tspec.io.table;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.lang3.StringUtils;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.text.TextFiles;

/** Text with a separator between its cells. It has no signature, so it accepts any file. */
final class CsvFormat implements TableFormat {
    /** The comma is last and loses a tie, as it may be a decimal mark. */
    private static final String SEPARATORS = "\t;|,";

    @Override
    public boolean accepts(TableFile file) {
        return true;
    }

    @Override
    public TableContents read(TableFile file, boolean namesOptional) throws InputException {
        // Old programs end a file with Ctrl-Z.
        String text = StringUtils.stripEnd(TextFiles.decode(file.bytes()), "\u001A");
        if (text.indexOf('\0') >= 0 || text.startsWith("MATLAB ")) {
            throw file.problem(
                    " is not text, nor an xlsx workbook",
                    "save an xls workbook or a MAT-file as CSV or xlsx, without a password");
        }
        char separator = separator(text);
        var rows = new ArrayList<TextRow>();
        OptionalLong broken = split(text, separator, Integer.MAX_VALUE, rows);
        if (broken.isPresent()) {
            throw file.problem(
                    ", row " + broken.getAsLong() + ": a quote is not closed",
                    "close it; a quote inside a quoted cell is written twice");
        }
        return new TableLayout(file.where(), rows, data -> NumberStyle.of(data, separator)).contents(namesOptional);
    }

    /** The one that sets the most numbers apart. */
    private static char separator(String text) {
        char best = ',';
        long most = 0;
        for (int index = 0; index < SEPARATORS.length(); index++) {
            var rows = new ArrayList<TextRow>();
            var _ = split(text, SEPARATORS.charAt(index), TableLayout.SAMPLE_ROWS, rows);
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
    private static OptionalLong split(String text, char separator, int most, List<TextRow> rows) {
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
                row.forEach(cell -> cells.add(TextRow.unpadded(cell)));
                while (!cells.isEmpty() && cells.getLast().isEmpty()) {
                    cells.removeLast();
                }
                if (!cells.isEmpty()) {
                    rows.add(new TextRow(number, List.copyOf(cells)));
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
}
