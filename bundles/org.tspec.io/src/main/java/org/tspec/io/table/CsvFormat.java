package org.tspec.io.table;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.text.TextFiles;

/** Text with a separator between its cells. It has no signature, so it accepts any file. */
final class CsvFormat implements TableFormat {
    /** The comma is last and loses a tie, as it may be a decimal mark. */
    private static final List<Character> SEPARATORS = List.of('\t', ';', '|', ',');

    @Override
    public boolean accepts(TableFile file) {
        return true;
    }

    @Override
    public TableContents read(TableFile file, boolean namesOptional) throws InputException {
        return new TableLayout(cells(file).orElseThrow()).contents(namesOptional);
    }

    @Override
    public Optional<TextCells> cells(TableFile file) throws InputException {
        Charset charset;
        try (var in = file.open()) {
            charset = TextFiles.charsetOf(in);
        } catch (IOException failure) {
            throw file.unreadable(failure);
        }
        char separator = separator(file, charset);
        return Optional.of(new TextCells(
                file.where(),
                CsvReader.rows(file, charset, separator),
                marks -> marks.style(separator == ','),
                file.endsWithLine()));
    }

    /** The one that sets the most numbers apart. */
    private static char separator(TableFile file, Charset charset) {
        char best = ',';
        long most = 0;
        for (char separator : SEPARATORS) {
            var rows = new ArrayList<TextRow>();
            try {
                CsvReader.rows(file, charset, separator)
                        .forEach((_, row) -> rows.add(row) && rows.size() < TableLayout.SAMPLE_ROWS);
            } catch (InputException _) {
                // The rows before the problem count. If this separator wins, the problem is met again.
            }
            long numbers = rows.stream()
                    .filter(row -> row.size() > 1)
                    .flatMap(TextRow::stream)
                    .filter(NumberStyle::isNumber)
                    .count();
            if (numbers > most) {
                best = separator;
                most = numbers;
            }
        }
        return best;
    }
}
