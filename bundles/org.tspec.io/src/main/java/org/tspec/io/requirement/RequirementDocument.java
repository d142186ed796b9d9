package org.tspec.io.requirement;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.table.Table;

/**
 * The requirements of a ReqIF file or of a table, in their order and without headings.
 *
 * @param entries at least one; no two have the same {@linkplain Identifiers#key key}
 */
public record RequirementDocument(Path file, List<Entry> entries) {
    private static final Pattern REQIF = Pattern.compile("(?is).*\\.reqifz?");

    /** With the workbooks that cannot be read, so that they get the message for a table. */
    private static final Pattern TABLE = Pattern.compile("(?is).*\\.(?:csv|tsv|ods|xlsb?|xls[xm](?:#.+)?)");

    /** One requirement. Its text is plain, and may have several lines or be empty. */
    public record Entry(String id, String text) {}

    /** Whether a path names such a file, by its extension. */
    public static boolean isNamedBy(String path) {
        return REQIF.matcher(path).matches() || TABLE.matcher(path).matches();
    }

    /** {@code book.xlsx#Name} names a sheet. */
    public static RequirementDocument read(Path file) throws InputException {
        Path stored = Table.storedIn(file);
        if (!Files.exists(stored)) {
            throw new InputException(
                    "missing-file",
                    "the file '" + stored + "' does not exist",
                    Hints.forMissingFile(stored, "check the path"));
        }
        try {
            DocumentErrors.requireSize(file, Files.size(stored));
            return of(
                    file,
                    REQIF.matcher(file.toString()).matches()
                            ? ReqIfReader.read(file)
                            : RequirementTableReader.read(file));
        } catch (IOException failure) {
            throw DocumentErrors.problem(
                    file,
                    " cannot be read: " + Hints.cause(failure),
                    "check the file and its permissions, or export it again");
        }
    }

    private static RequirementDocument of(Path file, List<DocumentItem> items) throws InputException {
        var byKey = new LinkedHashMap<String, DocumentItem>();
        for (DocumentItem item : items) {
            DocumentItem earlier = byKey.putIfAbsent(Identifiers.key(item.id()), item);
            if (earlier != null && !earlier.text().equals(item.text())) {
                throw DocumentErrors.problem(
                        file,
                        " gives the identifier '" + item.id() + "' to two requirements, in " + earlier.place()
                                + " and in " + item.place(),
                        "give each its own identifier");
            }
        }
        if (byKey.isEmpty()) {
            throw DocumentErrors.problem(
                    file, " has no requirement", "export the requirements too, each with an identifier and a text");
        }
        return new RequirementDocument(
                file,
                byKey.values().stream()
                        .map(item -> new Entry(item.id(), item.text()))
                        .toList());
    }
}
