package org.tspec.io.table;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;

/** A file that holds a table, and the sheet that its user has named. */
final class TableFile {
    private static final long MOST_BYTES = 32L << 30;

    /** A file up to this size is read once and kept. So is a pipe, which has no size and cannot be read again. */
    private static final long MOST_BYTES_KEPT = 4 << 20;

    private static final int LONGEST_SIGNATURE = 16;

    private static final Pattern WITH_SHEET = Pattern.compile("(?i)(.+\\.xls[xm])#(.+)");

    private final Path path;
    private final @Nullable String sheet;
    private final BasicFileAttributes attributes;
    private final boolean kept;

    /** All of a file that is kept, and the start of another. */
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
        try (InputStream in = Files.newInputStream(path)) {
            attributes = Files.readAttributes(path, BasicFileAttributes.class);
            if (attributes.size() > MOST_BYTES) {
                throw problem(" is larger than " + (MOST_BYTES >> 30) + " GiB", "keep fewer rows or columns");
            }
            kept = attributes.size() <= MOST_BYTES_KEPT;
            bytes = kept ? in.readAllBytes() : in.readNBytes(LONGEST_SIGNATURE);
        } catch (IOException failure) {
            throw unreadable(failure);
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

    InputStream open() throws IOException, InputException {
        requireUnchanged();
        return kept ? new ByteArrayInputStream(bytes) : Files.newInputStream(path);
    }

    /** The columns of a table must all come from one version of its file. */
    void requireUnchanged() throws IOException, InputException {
        if (!kept) {
            requireUnchangedOnDisk();
        }
    }

    /** The same for a format that opens the file by its path. */
    void requireUnchangedOnDisk() throws IOException, InputException {
        if (Files.size(path) != attributes.size()
                || !Files.getLastModifiedTime(path).equals(attributes.lastModifiedTime())) {
            throw problem(" has changed while it was read", "wait until it is complete, or use a copy");
        }
    }

    /** Each character of {@code signature} stands for one byte. */
    boolean startsWith(String signature) {
        return new String(bytes, 0, Math.min(bytes.length, signature.length()), StandardCharsets.ISO_8859_1)
                .equals(signature);
    }

    /** Whether its first bytes have no control character but those of text. */
    boolean startsAsText() {
        return IntStream.range(0, Math.min(bytes.length, LONGEST_SIGNATURE))
                .allMatch(at -> bytes[at] < 0 || bytes[at] >= ' ' || "\t\n\r".indexOf(bytes[at]) >= 0);
    }

    /** Whether one of its last two bytes is a line end, as in any encoding that is read. */
    boolean endsWithLine() throws InputException {
        try (InputStream in = open()) {
            in.skipNBytes(Math.max(0, (kept ? bytes.length : attributes.size()) - 2));
            return StringUtils.containsAny(new String(in.readAllBytes(), StandardCharsets.ISO_8859_1), '\n', '\r');
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    String where() {
        return "'" + path + "'";
    }

    InputException unreadable(IOException failure) {
        return problem(" cannot be read: " + Hints.cause(failure), "name a file that you may read");
    }

    /** {@code rest} follows the file's name. */
    InputException problem(String rest, String cure) {
        return new InputException("bad-table", where() + rest, cure);
    }
}
