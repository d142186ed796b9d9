package org.tspec.core.diagnostic;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.tspec.core.text.Letters;

/** Words the cure for names that were not found, and the cause of failed file operations. */
public final class Hints {
    private static final int MOST_LISTED = 10;
    private static final int LONGEST_COMPARED = 200;

    private Hints() {}

    /** The candidate that {@code name} is most likely a misspelling of. Ties go to the first. */
    public static Optional<String> nearest(String name, Collection<String> candidates) {
        if (name.length() > LONGEST_COMPARED) {
            return Optional.empty();
        }
        String wanted = Letters.lower(name);
        int tolerated = Math.max(2, wanted.length() / 2);
        var distance = new DamerauLevenshteinDistance();
        String best = null;
        int bestEdits = tolerated + 1;
        for (String candidate : candidates) {
            String offered = Letters.lower(candidate);
            int edits = leastEdits(wanted, offered) < bestEdits ? distance.apply(wanted, offered) : bestEdits;
            if (wanted.length() >= 3 && offered.contains(wanted)) {
                edits = Math.min(edits, tolerated);
            }
            if (edits < bestEdits && edits < Math.max(wanted.length(), offered.length())) {
                best = candidate;
                bestEdits = edits;
            }
        }
        return Optional.ofNullable(best);
    }

    /** A quick lower bound on the distance: an edit adds at most one character, and takes away at most one. */
    private static int leastEdits(String from, String to) {
        int[] surplus = new int[64];
        for (int index = 0; index < from.length(); index++) {
            surplus[from.charAt(index) % surplus.length]++;
        }
        int added = 0;
        for (int index = 0; index < to.length(); index++) {
            added += surplus[to.charAt(index) % surplus.length]-- > 0 ? 0 : 1;
        }
        return Math.max(added, added + from.length() - to.length());
    }

    /** Offers the nearest candidate, else lists them, else says {@code whenNone}. */
    public static String forUnknown(String name, Collection<String> candidates, String whenNone) {
        if (candidates.isEmpty()) {
            return whenNone;
        }
        return nearest(name, candidates)
                .map(nearest -> "did you mean '" + nearest + "'?")
                .orElseGet(() -> "choose from " + list(candidates));
    }

    /** Offers the nearest file beside a missing one, else says {@code otherwise}. */
    public static String forMissingFile(Path missing, String otherwise) {
        Path folder = missing.toAbsolutePath().getParent();
        String name = String.valueOf(missing.getFileName());
        String extension = name.substring(name.lastIndexOf('.') + 1);
        if (folder == null) {
            return otherwise;
        }
        try (Stream<Path> files = Files.list(folder)) {
            List<String> siblings = files.map(file -> String.valueOf(file.getFileName()))
                    .filter(sibling -> sibling.endsWith("." + extension) || sibling.startsWith(name + "."))
                    .sorted()
                    .toList();
            return nearest(name, siblings)
                    .map(found -> "did you mean '" + found + "'?")
                    .orElse(otherwise);
        } catch (IOException | UncheckedIOException _) {
            return otherwise;
        }
    }

    /** The first few names, separated by commas. */
    public static String list(Collection<String> names) {
        String shown = names.stream().limit(MOST_LISTED).collect(Collectors.joining(", "));
        return names.size() > MOST_LISTED ? shown + " and " + (names.size() - MOST_LISTED) + " more" : shown;
    }

    /** Why a file operation failed. Several exceptions of the JDK have only a path for a message. */
    public static String cause(IOException failure) {
        return switch (failure) {
            case NoSuchFileException missing -> missing.getFile() + " does not exist";
            case AccessDeniedException denied -> "no permission for " + denied.getFile();
            case FileAlreadyExistsException present -> present.getFile() + " is in the way";
            case EOFException end when end.getMessage() == null -> "it is cut short";
            default ->
                Objects.requireNonNullElse(
                        failure.getMessage(), failure.getClass().getSimpleName());
        };
    }
}
