package org.tspec.io.table;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;

/** The bytes of a file that holds a table, and the sheet that its user has named. */
final class TableFile {
    /** The text and its cells are held in memory, at about ten times the size of the file. */
    private static final long MOST_BYTES = 256L << 20;

    private static final Pattern WITH_SHEET = Pattern.compile("(?i)(.+\\.xls[xm])#(.+)");

    private final Path path;
    private final @Nullable String sheet;
    private final byte[] bytes;

    /** {@code book.xlsx#Name} names a sheet. */
    TableFile(Path named) throws InputException {
        path = storedIn(named);
        sheet = path.equals(named)
                ? null
                : String.valueOf(named.getFileName())
                        .substring(String.valueOf(path.getFileName()).length() + 1);
        if (!Files.exists(path)) {
            throw new InputException(
                    "missing-file",
                    "the table " + where() + " does not exist",
                    Hints.forMissingFile(path, "check the path"));
        }
        try {
            if (Files.size(path) > MOST_BYTES) {
                throw problem(" is larger than " + (MOST_BYTES >> 20) + " MiB", "keep fewer rows or columns");
            }
            bytes = Files.readAllBytes(path);
        } catch (IOException failure) {
            throw problem(" cannot be read: " + Hints.cause(failure), "name a file that you may read");
        }
    }

    static Path storedIn(Path named) {
        Matcher parts = WITH_SHEET.matcher(String.valueOf(named.getFileName()));
        return parts.matches() && !Files.exists(named) ? named.resolveSibling(parts.group(1)) : named;
    }

    Path path() {
        return path;
    }

    @Nullable
    String sheet() {
        return sheet;
    }

    byte[] bytes() {
        return bytes;
    }

    /** Each character of {@code signature} stands for one byte. */
    boolean startsWith(String signature) {
        return new String(bytes, 0, Math.min(bytes.length, signature.length()), StandardCharsets.ISO_8859_1)
                .equals(signature);
    }

    String where() {
        return "'" + path + "'";
    }

    /** {@code rest} follows the file's name. */
    InputException problem(String rest, String cure) {
        return new InputException("bad-table", where() + rest, cure);
    }
}
