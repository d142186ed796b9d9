package org.tspec.runner.internal.single;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.scratch.ScratchFolder;

/** A file that appears whole or not at all. It is written in a hidden folder beside its place, and then moved there. */
public final class Destination implements AutoCloseable {
    private final Path file;
    private final Path target;
    private final boolean mayReplace;

    /** Null for a device or a pipe, which is written to directly. */
    private final @Nullable ScratchFolder staging;

    /** Writes a file's text. */
    interface Content {
        void writeTo(Writer out) throws IOException;
    }

    /** Fails now if the file could not be written later. {@code cure} says how to get another. */
    Destination(Path file, boolean mayReplace, String cure) throws InputException {
        this.file = file;
        this.mayReplace = mayReplace;
        if (!mayReplace && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new InputException("output-file", "'" + file + "' exists, and will not be overwritten", cure);
        }
        if (Files.isDirectory(file)) {
            throw new InputException("output-file", "'" + file + "' is a folder", cure);
        }
        try {
            boolean special = Files.exists(file) && !Files.isRegularFile(file);
            target = Files.isRegularFile(file) ? file.toRealPath() : file.toAbsolutePath();
            Path folder = Objects.requireNonNull(target.getParent());
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            if (!Files.isWritable(Files.exists(target) ? target : folder)) {
                throw new AccessDeniedException(target.toString());
            }
            staging = special ? null : new ScratchFolder(folder, ".tspec-");
        } catch (IOException failure) {
            throw new InputException("output-file", "cannot write '" + file + "': " + Hints.cause(failure), cure);
        }
    }

    Path file() {
        return file;
    }

    /** Where the text is until it is published. */
    private Path draft() {
        return staging == null ? target : staging.path().resolve("draft");
    }

    void write(Content content) throws IOException {
        try (Writer out = Files.newBufferedWriter(draft())) {
            content.writeTo(out);
        }
        if (staging != null && mayReplace) {
            Files.move(draft(), target, StandardCopyOption.ATOMIC_MOVE);
        } else if (staging != null) {
            Files.move(draft(), target);
        }
    }

    @Override
    public void close() throws IOException {
        if (staging != null) {
            staging.close();
        }
    }
}
