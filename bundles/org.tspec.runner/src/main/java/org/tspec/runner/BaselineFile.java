package org.tspec.runner;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Objects;
import org.tspec.core.trace.Trace;
import org.tspec.core.trace.TraceCsv;
import org.tspec.io.scratch.ScratchFolder;

/** A recorded baseline: a trace as CSV, below a comment with its SHA-256, by which it is known as long as it is unchanged. */
record BaselineFile(Path path) {
    private static final String HEADER = "# tspec baseline format 1 sha256 ";

    boolean exists() {
        return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
    }

    /** Whether replacing it would cost the user nothing. Version control may have changed its line ends. */
    boolean isRecorded() throws IOException {
        if (!Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
            return false;
        }
        try (BufferedReader in = Files.newBufferedReader(path, StandardCharsets.ISO_8859_1)) {
            char[] start = new char[HEADER.length()];
            return in.read(start) == start.length
                    && HEADER.equals(new String(start))
                    && Objects.equals(in.readLine(), digest(in));
        }
    }

    /** Writes it whole or not at all, and never over a file that was not recorded. */
    void write(Trace trace) throws IOException {
        Path folder = Objects.requireNonNull(path.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        try (var staging = new ScratchFolder(folder, ".tspec-")) {
            Path table = staging.path().resolve("table");
            try (Writer out = Files.newBufferedWriter(table)) {
                TraceCsv.write(trace, out);
            }
            Path draft = staging.path().resolve("draft");
            try (BufferedReader in = Files.newBufferedReader(table, StandardCharsets.ISO_8859_1);
                    OutputStream out = Files.newOutputStream(draft)) {
                out.write((HEADER + digest(in) + "\n").getBytes(StandardCharsets.UTF_8));
                Files.copy(table, out);
            }
            if (isRecorded()) {
                Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
            } else {
                Files.move(draft, path);
            }
        }
    }

    private static String digest(BufferedReader rest) throws IOException {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (String line = rest.readLine(); line != null; line = rest.readLine()) {
                digest.update((line + "\n").getBytes(StandardCharsets.ISO_8859_1));
            }
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException("every JDK has SHA-256", impossible);
        }
    }
}
