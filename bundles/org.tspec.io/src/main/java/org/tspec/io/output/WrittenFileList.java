package org.tspec.io.output;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.io.text.Digests;
import org.tspec.io.text.TextFiles;

/**
 * The list of the files that TSpec wrote into an output folder, kept there in a hidden file. After a line with
 * the format, each line has a file's SHA-256 and its path. A file counts as TSpec's only while its contents match.
 */
public final class WrittenFileList {
    private static final String HEADER = "tspec files, format 1";
    private static final Pattern ENTRY =
            Pattern.compile("[0-9a-f]{64} (?:[^./\\\\:][^/\\\\:]*/){0,8}[^./\\\\:][^/\\\\:]*");

    private final Path folder;
    private final String listName;
    private final Set<String> entries;

    private WrittenFileList(Path folder, String listName, Set<String> entries) {
        this.folder = folder;
        this.listName = listName;
        this.entries = entries;
    }

    /** The folder's list of that name; an empty one if it has none that can be understood. */
    public static WrittenFileList read(Path folder, String listName) throws IOException {
        Path file = folder.resolve(listName);
        List<String> lines = Files.isRegularFile(file)
                ? TextFiles.decode(Files.readAllBytes(file)).lines().toList()
                : List.of();
        boolean understood = !lines.isEmpty() && lines.getFirst().equals(HEADER);
        return new WrittenFileList(
                folder,
                listName,
                lines.stream()
                        .filter(line -> understood && ENTRY.matcher(line).matches())
                        .collect(Collectors.toCollection(LinkedHashSet::new)));
    }

    /** Whether writing to a path would cost the user nothing. */
    public boolean mayReplace(String path) {
        return !Files.exists(folder.resolve(path), LinkOption.NOFOLLOW_LINKS) || isOurs(path);
    }

    /** Whether there is a file at a path, and it is as TSpec wrote it. */
    public boolean isOurs(String path) {
        try {
            return Files.isRegularFile(folder.resolve(path), LinkOption.NOFOLLOW_LINKS)
                    && entries.contains(entry(folder, path));
        } catch (IOException _) {
            return false;
        }
    }

    /** The paths of TSpec's files that are among some files, which are given by their real paths. */
    public List<String> among(Set<Path> files) throws IOException {
        var found = new ArrayList<String>();
        for (String path :
                entries.stream().map(WrittenFileList::pathOf).distinct().toList()) {
            Path file = folder.resolve(path);
            if (Files.exists(file) && files.contains(file.toRealPath()) && isOurs(path)) {
                found.add(path);
            }
        }
        return found;
    }

    /** Makes a file the user's, so that it is never replaced or removed. */
    public void release(Path staging, String path) throws IOException {
        entries.removeIf(entry -> pathOf(entry).equals(path));
        write(staging, entries.stream());
    }

    /** Moves one of TSpec's files to a path that {@link #mayReplace} accepts. */
    public void rename(Path staging, String path, String newPath) throws IOException {
        entries.add(Digests.sha256(folder.resolve(path)) + " " + newPath);
        write(staging, entries.stream());
        Files.move(folder.resolve(path), folder.resolve(newPath), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Moves files from {@code staging} into the folder, in their order, and returns their entries. */
    public List<String> add(Path staging, List<String> paths) throws IOException {
        var fresh = new ArrayList<String>();
        for (String path : paths) {
            fresh.add(entry(staging, path));
        }
        // For now the list has both runs' files, so that a kill in between orphans none.
        entries.addAll(fresh);
        write(staging, entries.stream());
        for (String path : paths) {
            Path target = folder.resolve(path);
            Files.createDirectories(Objects.requireNonNull(target.getParent()));
            if (!mayReplace(path)) {
                // The user has put a file here during the run.
                Files.move(
                        target,
                        folder.resolve(new FileNames()
                                .claim(path, "-yours", "", name -> !Files.exists(folder.resolve(name)))));
            }
            Files.move(staging.resolve(path), target, StandardCopyOption.ATOMIC_MOVE);
        }
        return fresh;
    }

    /** Moves files from {@code staging} into the folder, in their order, and removes those of the last run. */
    public void replaceWith(Path staging, List<String> paths) throws IOException {
        List<String> fresh = add(staging, paths);
        Set<String> kept = Set.copyOf(paths);
        for (String entry : entries) {
            String path = pathOf(entry);
            if (!kept.contains(path) && isOurs(path)) {
                remove(path);
            }
        }
        entries.retainAll(Set.copyOf(fresh));
        write(staging, fresh.stream());
    }

    private static String pathOf(String entry) {
        return entry.substring(entry.indexOf(' ') + 1);
    }

    private void remove(String path) throws IOException {
        Files.delete(folder.resolve(path));
        try {
            for (int end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
                Files.delete(folder.resolve(path.substring(0, end)));
            }
        } catch (DirectoryNotEmptyException _) {
            // It goes with its last file, if ever.
        }
    }

    private void write(Path staging, Stream<String> lines) throws IOException {
        Path draft = Files.write(
                staging.resolve(listName),
                Stream.concat(Stream.of(HEADER), lines).toList());
        Files.move(draft, folder.resolve(listName), StandardCopyOption.ATOMIC_MOVE);
    }

    private static String entry(Path base, String path) throws IOException {
        return Digests.sha256(base.resolve(path)) + " " + path;
    }
}
