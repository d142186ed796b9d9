package org.tspec.semantics.common;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.table.Table;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.UnsavedFiles;

/**
 * Reads archives or tables. An editor asks for the same ones at every key, so for editors the last few are kept until their
 * file's size or time changes. A command always reads the file.
 */
public final class FileCache<T> {
    /** Refusals that follow from the contents alone. Another may pass, as when a permission is given. */
    private static final Set<String> LASTING = Set.of("no-binary", "unsupported-fmu");

    /** Reads one kind of file. */
    public interface Opener<T> {
        T open(Path file) throws InputException;
    }

    /** What became of reading a file: its contents, or else why not. */
    public record Reading<T>(@Nullable T contents, @Nullable InputException failure) {
        public T orThrow() throws InputException {
            if (contents == null) {
                throw Objects.requireNonNull(failure);
            }
            return contents;
        }

        /** The contents. A failure is thrown as a {@link SpecException} at the given place. */
        public T orThrowAt(EObject place, EStructuralFeature path) {
            if (contents == null) {
                throw new SpecException(place, path, Objects.requireNonNull(failure));
            }
            return contents;
        }
    }

    private record Kept<T>(long size, FileTime modified, Reading<T> reading) {}

    private final int mostKept;
    private final Opener<T> opener;
    private final SequencedMap<Path, Kept<T>> kept = new LinkedHashMap<>();

    public FileCache(int mostKept, Opener<T> opener) {
        this.mostKept = mostKept;
        this.opener = opener;
    }

    /** Reads the file at a path as {@code holder} writes it. */
    public Reading<T> read(EObject holder, String path) {
        try {
            Path file = SourceText.resolve(holder, path);
            return UnsavedFiles.of(holder.eResource().getResourceSet()).isPresent() ? recall(file) : open(file);
        } catch (InputException failure) {
            return new Reading<>(null, failure);
        }
    }

    private synchronized Reading<T> recall(Path file) {
        Kept<T> known = kept.remove(file);
        try {
            long size = Files.size(Table.storedIn(file));
            FileTime modified = Files.getLastModifiedTime(Table.storedIn(file));
            Reading<T> reading =
                    known != null && known.size() == size && known.modified().equals(modified)
                            ? known.reading()
                            : open(file);
            InputException failure = reading.failure();
            if (failure == null || LASTING.contains(failure.diagnostic().code())) {
                kept.putLast(file, new Kept<>(size, modified, reading));
            }
            if (kept.size() > mostKept) {
                kept.pollFirstEntry();
            }
            return reading;
        } catch (IOException _) {
            return open(file); // The opener words what is wrong.
        }
    }

    private Reading<T> open(Path file) {
        try {
            return new Reading<>(opener.open(file), null);
        } catch (InputException failure) {
            return new Reading<>(null, failure);
        }
    }
}
