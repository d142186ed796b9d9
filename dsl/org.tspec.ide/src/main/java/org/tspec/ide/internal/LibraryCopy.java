package org.tspec.ide.internal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;

/** The built-in library as a read-only file in the user's cache folder, since editors open only files. */
final class LibraryCopy {
    private LibraryCopy() {}

    private static Path folder() {
        String cache = Objects.requireNonNullElse(System.getenv("XDG_CACHE_HOME"), "");
        return (cache.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(cache))
                .resolve("tspec/library")
                .toAbsolutePath()
                .normalize();
    }

    static boolean isCopy(Path file) {
        return file.startsWith(folder());
    }

    /** Each version has a folder of its own. Empty if the cache cannot be written. */
    static synchronized Optional<Path> of(String text) {
        Path version = folder().resolve(HexFormat.of().toHexDigits(text.hashCode()));
        Path file = version.resolve("library.tspec");
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        try {
            if (!Files.isRegularFile(file) || !Arrays.equals(Files.readAllBytes(file), bytes)) {
                Path draft =
                        Files.write(Files.createTempFile(Files.createDirectories(version), "library", ".tmp"), bytes);
                draft.toFile().setReadOnly();
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            }
            return Optional.of(file);
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
