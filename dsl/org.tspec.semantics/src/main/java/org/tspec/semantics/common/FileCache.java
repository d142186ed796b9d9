package org.tspec.semantics.common;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.table.Table;
import org.tspec.io.text.Digests;
import org.tspec.syntax.ModelCache;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.UnsavedFiles;

/**
 * Reads archives or tables, each once for all the specs that are loaded together, and again if its size or time
 * changes. An editor loads the same specs at every key, so for editors the last few are kept longer.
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
    }

    /** Tells the versions of a file apart. One that cannot be read has no time. */
    private record Version(Path file, long size, @Nullable FileTime modified) {
        static Version of(Path file) {
            try {
                Path stored = Table.storedIn(file);
                return new Version(file, Files.size(stored), Files.getLastModifiedTime(stored));
            } catch (IOException _) {
                return new Version(file, 0, null); // The opener words what is wrong.
            }
        }
    }

    private final int mostKept;
    private final Opener<T> opener;
    private final SequencedMap<Map.Entry<Version, Object>, Reading<T>> kept = new LinkedHashMap<>();

    public FileCache(int mostKept, Opener<T> opener) {
        this.mostKept = mostKept;
        this.opener = opener;
    }

    /** Reads the file at a path as {@code holder} writes it. */
    public Reading<T> read(EObject holder, String path) {
        return read(holder, path, "", opener);
    }

    /** Likewise in a way of its own, which {@code way} tells apart from the others. */
    public Reading<T> read(EObject holder, String path, Object way, Opener<T> reader) {
        try {
            return read(holder, SourceText.resolve(holder, path), way, reader);
        } catch (InputException failure) {
            return new Reading<>(null, failure);
        }
    }

    /** Reads a file that {@code holder} stands for. */
    public Reading<T> read(EObject holder, Path file) {
        return read(holder, file, "", opener);
    }

    private Reading<T> read(EObject holder, Path file, Object way, Opener<T> reader) {
        Version version = Version.of(file);
        ResourceSet specs = holder.eResource().getResourceSet();
        return ModelCache.get(
                specs,
                List.of(this, version, way),
                () -> UnsavedFiles.of(specs).isPresent() ? recall(version, way, reader) : open(file, reader));
    }

    /** The SHA-256 of a file that a part of a spec uses. */
    public static String sha256(EObject user, Path file) throws IOException {
        Map<Version, String> digests = ModelCache.get(user.eResource().getResourceSet(), Digests.class, HashMap::new);
        Version version = Version.of(file);
        String digest = digests.get(version);
        if (digest == null) {
            digest = Digests.sha256(file);
            digests.put(version, digest);
        }
        return digest;
    }

    private synchronized Reading<T> recall(Version version, Object way, Opener<T> reader) {
        Reading<T> reading =
                Objects.requireNonNullElseGet(kept.get(Map.entry(version, way)), () -> open(version.file(), reader));
        kept.keySet()
                .removeIf(earlier -> earlier.getKey().file().equals(version.file())
                        && earlier.getValue().equals(way));
        InputException failure = reading.failure();
        if (failure == null || LASTING.contains(failure.diagnostic().code())) {
            kept.putLast(Map.entry(version, way), reading);
        }
        if (kept.size() > mostKept) {
            kept.pollFirstEntry();
        }
        return reading;
    }

    private Reading<T> open(Path file, Opener<T> reader) {
        try {
            return new Reading<>(reader.open(file), null);
        } catch (InputException failure) {
            return new Reading<>(null, failure);
        }
    }
}
