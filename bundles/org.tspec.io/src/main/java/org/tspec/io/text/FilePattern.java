package org.tspec.io.text;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;
import org.apache.commons.lang3.StringUtils;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;

/** A path in which {@code *} and {@code ?} stand for parts of a name, and {@code **} for any folders. */
public final class FilePattern {
    private static final int MOST_FILES = 100_000;
    private static final int DEEPEST = 32;

    private FilePattern() {}

    /** The folders before the first name with a wildcard, with a slash at their end; all of a plain path. */
    public static String fixedStart(String path) {
        int wildcard = StringUtils.indexOfAny(path, "*?");
        return wildcard < 0 ? path : path.substring(0, path.replace('\\', '/').lastIndexOf('/', wildcard) + 1);
    }

    /**
     * The files below a folder that match, in the order of their paths; at least one. As tools differ in the case of
     * an extension, case does not count. Hidden files and the lock files of spreadsheet programs are left out.
     */
    public static List<Path> find(Path folder, String pattern) throws InputException {
        List<String> parts = List.of(StringUtils.split(pattern, "/\\"));
        var found = new TreeSet<Path>();
        try {
            collect(folder, parts, 0, found);
        } catch (IOException failure) {
            throw new InputException(
                    "missing-file",
                    "'" + folder + "' cannot be searched: " + Hints.cause(failure),
                    "name a folder that you may read");
        }
        if (found.isEmpty() || found.size() > MOST_FILES) {
            throw new InputException(
                    "missing-file",
                    (found.isEmpty() ? "no file matches '" : "more than " + MOST_FILES + " files match '") + pattern
                            + "' in '"
                            + folder.resolve(".").normalize().toString().replaceFirst("^$", ".") + "'",
                    Files.isDirectory(folder) ? "check the pattern" : Hints.forMissingFile(folder, "check the path"));
        }
        return List.copyOf(found);
    }

    private static void collect(Path place, List<String> parts, int depth, Set<Path> found) throws IOException {
        if (parts.isEmpty()) {
            if (!Files.isDirectory(place)) {
                found.add(place);
            }
            return;
        }
        if (!Files.isDirectory(place) || depth > DEEPEST || found.size() > MOST_FILES) {
            return;
        }
        boolean anyFolders = parts.getFirst().equals("**");
        List<String> rest = parts.subList(1, parts.size());
        if (anyFolders) {
            collect(place, rest.isEmpty() ? List.of("*") : rest, depth, found);
        }
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(place)) {
            for (Path entry : entries) {
                String name = String.valueOf(entry.getFileName());
                if (!name.startsWith(".")
                        && !name.startsWith("~$")
                        && (anyFolders
                                ? Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
                                : FilenameUtils.wildcardMatch(name, parts.getFirst(), IOCase.INSENSITIVE))) {
                    collect(entry, anyFolders ? parts : rest, depth + 1, found);
                }
            }
        }
    }
}
