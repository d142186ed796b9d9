package org.tspec.fmi.internal;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.tspec.io.archive.EntryStream;

/** The files of a zip archive under tidy paths. Refuses entries that leave the folder, and archives past the limits. */
public final class ZipContents implements Closeable {
    private static final long MOST_BYTES = 4L << 30;
    private static final int MOST_BYTES_IN_MEMORY = 256 << 20;
    private static final int MOST_ENTRIES = 100_000;

    private final ZipFile zip;
    private final Map<String, ZipEntry> entries = new LinkedHashMap<>();

    public ZipContents(Path file) throws IOException {
        zip = open(file);
        try {
            index();
        } catch (ZipException failure) {
            zip.close();
            throw failure;
        }
    }

    private static ZipFile open(Path file) throws IOException {
        try {
            return new ZipFile(file.toFile());
        } catch (ZipException _) {
            // Older Windows tools write names in a code page, which fails to decode as UTF-8.
            return new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
        }
    }

    private void index() throws ZipException {
        if (zip.size() > MOST_ENTRIES) {
            throw new ZipException("it has more than " + MOST_ENTRIES + " entries");
        }
        long bytes = 0;
        for (ZipEntry entry : zip.stream().toList()) {
            String name = entry.getName().replace('\\', '/');
            List<String> parts = Arrays.stream(name.split("/"))
                    .filter(part -> !part.isEmpty() && !part.equals("."))
                    .toList();
            if (parts.contains("..") || name.startsWith("/") || name.matches("[A-Za-z]:.*") || name.contains("\0")) {
                throw new ZipException("its entry '" + name + "' leaves the archive's folder");
            }
            bytes += Math.clamp(entry.getSize(), 0, MOST_BYTES + 1);
            if (bytes > MOST_BYTES) {
                throw new ZipException("it unpacks to more than " + (MOST_BYTES >> 30) + " GiB");
            }
            if (!name.endsWith("/") && !parts.isEmpty()) {
                entries.put(String.join("/", parts), entry);
            }
        }
    }

    /** The paths of the files, with forward slashes and without {@code ./}. */
    public Set<String> paths() {
        return Collections.unmodifiableSet(entries.keySet());
    }

    /** The contents of one of {@link #paths()}. */
    public byte[] read(String path) throws IOException {
        ZipEntry entry = Objects.requireNonNull(entries.get(path), path);
        if (entry.getSize() > MOST_BYTES_IN_MEMORY) {
            throw new ZipException("its " + path + " is larger than " + (MOST_BYTES_IN_MEMORY >> 20) + " MiB");
        }
        var bytes = new ByteArrayOutputStream();
        copy(entry, bytes);
        return bytes.toByteArray();
    }

    public void unpack(Path folder) throws IOException {
        for (Map.Entry<String, ZipEntry> entry : entries.entrySet()) {
            Path target = folder.resolve(entry.getKey());
            Files.createDirectories(Objects.requireNonNull(target.getParent()));
            try (OutputStream out = Files.newOutputStream(target)) {
                copy(entry.getValue(), out);
            }
            // Java does not show an entry's mode, and some FMUs start programs that they bring along.
            target.toFile().setExecutable(true);
        }
    }

    private void copy(ZipEntry entry, OutputStream out) throws IOException {
        try (InputStream in = new EntryStream(zip, entry)) {
            in.transferTo(out);
        }
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
