package org.tspec.io.table;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Iterator;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.text.TextFiles;

/**
 * One pass over a CSV file. A line without quotes is split at its separators, which is many times faster than parsing
 * it. The parser gets the others from this reader, one line at a time, so that it never reads past its row.
 */
final class CsvReader extends Reader {
    /** In characters. A quote that is not closed would else draw the whole file into one cell. */
    private static final int LONGEST_QUOTED_ROW = 1 << 24;

    private final BufferedReader lines;
    private Reader unparsed = Reader.nullReader();
    private long rowLength;
    private long number;

    /** The file has what no text has. */
    private static final class NotText extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private CsvReader(Reader text) {
        lines = new BufferedReader(text, 1 << 16);
    }

    static RowSource rows(TableFile file, Charset charset, char separator) {
        return visitor -> {
            try (var reader = new CsvReader(new InputStreamReader(file.open(), charset))) {
                int rows = reader.visit(file, separator, visitor);
                file.requireUnchanged();
                return rows;
            } catch (IOException failure) {
                throw file.unreadable(failure);
            } catch (NotText _) {
                throw file.problem(
                        " is not text, nor an xlsx workbook, nor a MAT, MDF or Parquet file",
                        "save an xls workbook as xlsx, without a password, and a MAT-file of level 4 with: save -v7");
            }
        };
    }

    private int visit(TableFile file, char separator, RowSource.Visitor visitor) throws IOException, InputException {
        Iterator<CSVRecord> parser = CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .get()
                .parse(this)
                .iterator();
        int rows = 0;
        try {
            for (String line = nextLine(); line != null; line = nextLine()) {
                number++;
                TextRow row = line.indexOf('"') < 0 ? TextRow.split(number, line, separator) : parse(line, parser);
                if (!row.isEmpty() && !visitor.visit(rows++, row)) {
                    break;
                }
            }
            return rows;
        } catch (UncheckedIOException failure) {
            if (failure.getCause() instanceof CSVException) {
                throw file.problem(
                        ", row " + number + ": a quote is not closed",
                        "close it; a quote inside a quoted cell is written twice");
            }
            throw new IOException(failure.getCause());
        }
    }

    private TextRow parse(String firstLine, Iterator<CSVRecord> parser) {
        unparsed = new StringReader(firstLine + "\n");
        rowLength = 0;
        return TextRow.of(number, parser.next().toList());
    }

    private @Nullable String nextLine() throws IOException {
        String read = lines.readLine();
        String line = read != null && number == 0 ? TextFiles.withoutMark(read) : read;
        if (line != null && (line.indexOf('\0') >= 0 || (number == 0 && line.startsWith("MATLAB ")))) {
            throw new NotText();
        }
        // Old programs end a file with Ctrl-Z.
        return StringUtils.stripEnd(line, "\u001A");
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = unparsed.read(buffer, offset, length);
        String line = count < 0 && rowLength < LONGEST_QUOTED_ROW ? nextLine() : null;
        if (line == null) {
            return count;
        }
        rowLength += line.length() + 1;
        unparsed = new StringReader(line + "\n");
        return unparsed.read(buffer, offset, length);
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
