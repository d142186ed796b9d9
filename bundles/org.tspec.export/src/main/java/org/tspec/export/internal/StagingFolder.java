package org.tspec.export.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.output.FolderLock;
import org.tspec.io.output.WrittenFileList;
import org.tspec.io.scratch.ScratchFolder;

/** A hidden folder in which a campaign grows, so that a failed export leaves the last one as it was. */
public final class StagingFolder implements AutoCloseable {
    /** The most that the files of one export may take together. */
    private static final long MOST_BYTES = 8L << 30;

    private static final String OWN_FILES = ".tspec-export-files";

    private final Path out;
    private final FolderLock lock;
    private final WrittenFileList own;
    private final ScratchFolder scratch;
    private final Set<String> published = new LinkedHashSet<>();
    private long bytes;

    public StagingFolder(Path out) throws IOException, InputException {
        if (Files.exists(out) && !Files.isDirectory(out)) {
            throw new InputException("output-taken", out + " is a file", "give a folder with --out");
        }
        this.out = out;
        lock = FolderLock.acquire(out);
        try {
            own = WrittenFileList.read(out, OWN_FILES);
            scratch = new ScratchFolder(out, ".tspec-export-");
        } catch (IOException failure) {
            lock.close();
            throw failure;
        }
    }

    /** Whether the folder has a file at that path which is as an export wrote it. */
    public static boolean wrote(Path out, String path) throws IOException {
        return WrittenFileList.read(out, OWN_FILES).isOurs(path);
    }

    public Path folder() {
        return scratch.path();
    }

    /** Writes a file of the campaign, or writes it again. */
    public void write(String path, byte[] content) throws IOException, InputException {
        Files.write(reserve(path, content.length, true), content);
    }

    /**
     * Makes room for a file, and says where to write it.
     *
     * @throws InputException if it would replace a file of the user's, or take the campaign past its size
     */
    public Path reserve(String path, long size, boolean toPublish) throws IOException, InputException {
        if (toPublish) {
            requireFree(path);
            published.add(path);
        }
        bytes += size;
        if (bytes > MOST_BYTES) {
            throw new InputException(
                    "export-too-large",
                    "the export would take more than " + (MOST_BYTES >> 30) + " GiB",
                    "split the campaign, or use --without-fmus: every test's SSP holds a copy of the system's FMUs");
        }
        Path file = folder().resolve(path);
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        return file;
    }

    /** Throws an {@link InputException} if a path, or a folder on the way, is taken by a file of the user's. */
    public void requireFree(String path) throws InputException {
        for (int end = path.indexOf('/'); end > 0; end = path.indexOf('/', end + 1)) {
            Path folder = out.resolve(path.substring(0, end));
            if (Files.exists(folder) && !Files.isDirectory(folder)) {
                throw taken(folder);
            }
        }
        if (!own.mayReplace(path)) {
            throw taken(out.resolve(path));
        }
    }

    /** Throws an {@link InputException} if publishing would replace or remove one of some real paths. */
    public void requireKept(Set<Path> inputs) throws IOException, InputException {
        List<String> read = own.among(inputs);
        if (!read.isEmpty()) {
            throw new InputException(
                    "output-taken",
                    "the export reads " + out.resolve(read.getFirst())
                            + ", which belongs to the export that it would replace",
                    "give another folder with --out");
        }
    }

    private static InputException taken(Path file) {
        return new InputException(
                "output-taken",
                "the export would overwrite " + file + ", which no export wrote, or which was changed since",
                "move that file away, or give another folder with --out");
    }

    /** Moves the files into the output folder, in the order of their writing, and removes those of the last export. */
    public void publish() throws IOException {
        own.replaceWith(folder(), new ArrayList<>(published));
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            scratch.close();
        }
    }
}
