package org.tspec.execution.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tspec.io.output.ToolVersion;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The files of one checkpoint. Its {@code run.json} has the format, TSpec's version and the run's fingerprint;
 * without that file there is nothing to resume. Job N has a {@link JournalFile} {@code N.journal} and a {@link TraceFile}
 * {@code N.traces}.
 */
record CheckpointFolder(Path path) {
    private static final int FORMAT = 1;
    private static final String HEADER = "run.json";

    /** The one release whose header has no version. */
    private static final String FIRST_VERSION = "0.1.0";

    boolean isStarted() {
        return Files.exists(path.resolve(HEADER));
    }

    /** Whether it is started, and has a header of a known format. */
    boolean isReadable() throws IOException {
        return header().path("format").asInt(0) == FORMAT;
    }

    /** Of the TSpec that wrote it. */
    String version() throws IOException {
        return header().path("tool").asString(FIRST_VERSION);
    }

    /** The names of the parts in which a fingerprint differs from its own. */
    List<String> changes(Map<String, String> fingerprint) throws IOException {
        JsonNode earlier = header().path("fingerprint");
        return Stream.concat(fingerprint.keySet().stream(), earlier.propertyNames().stream())
                .distinct()
                .filter(part -> !earlier.path(part).asString("?").equals(fingerprint.get(part)))
                .toList();
    }

    private JsonNode header() throws IOException {
        try {
            return JsonMapper.shared().readTree(isStarted() ? Files.readAllBytes(path.resolve(HEADER)) : new byte[0]);
        } catch (JacksonException _) {
            return JsonMapper.shared().missingNode();
        }
    }

    /** The size of its journals, which grows with the work that it saves. */
    long journalBytes() throws IOException {
        return files("\\d+\\.journal").stream()
                .mapToLong(file -> file.toFile().length())
                .sum();
    }

    /** Makes it an empty checkpoint. */
    void start(Map<String, String> fingerprint) throws IOException {
        delete();
        Path draft = Files.writeString(
                Files.createDirectories(path).resolve("0.draft"),
                JsonMapper.shared()
                        .writeValueAsString(
                                Map.of("format", FORMAT, "tool", ToolVersion.current(), "fingerprint", fingerprint)));
        Files.move(draft, path.resolve(HEADER), StandardCopyOption.ATOMIC_MOVE);
    }

    /** The header goes first, so that a kill leaves no half of a checkpoint. A file of the user's stays. */
    void delete() throws IOException {
        Files.deleteIfExists(path.resolve(HEADER));
        for (Path file : files("\\d+\\.(journal|traces|draft)|lock")) {
            Files.delete(file);
        }
        var _ = path.toFile().delete();
    }

    private List<Path> files(String pattern) throws IOException {
        if (!Files.isDirectory(path)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(path)) {
            return files.filter(file -> String.valueOf(file.getFileName()).matches(pattern))
                    .toList();
        }
    }
}
