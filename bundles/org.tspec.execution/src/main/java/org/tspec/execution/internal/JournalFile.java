package org.tspec.execution.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.tspec.core.job.Journal;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A journal that is only ever appended to. Each line has the CRC-32C of the rest in hexadecimal, a space, and a JSON
 * array of the key and the values. A line that a kill has torn is dropped, with all after it.
 */
final class JournalFile implements Journal {
    private final Path file;
    private final Map<String, List<String>> earlier = new HashMap<>();

    JournalFile(Path file) throws IOException {
        this.file = file;
        if (!Files.exists(file)) {
            return;
        }
        byte[] bytes = Files.readAllBytes(file);
        int start = 0;
        for (int end = 0; end < bytes.length; end++) {
            if (bytes[end] == '\n') {
                if (!read(new String(bytes, start, end - start, StandardCharsets.UTF_8))) {
                    break;
                }
                start = end + 1;
            }
        }
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.truncate(start);
        }
    }

    private boolean read(String line) {
        String json = line.substring(line.indexOf(' ') + 1);
        if (!line.equals(withChecksum(json))) {
            return false;
        }
        List<String> words;
        try {
            words = JsonMapper.shared()
                    .readTree(json)
                    .valueStream()
                    .map(JsonNode::asString)
                    .toList();
        } catch (JacksonException _) {
            return false;
        }
        if (words.isEmpty()) {
            return false;
        }
        earlier.put(words.getFirst(), words.subList(1, words.size()));
        return true;
    }

    private static String withChecksum(String json) {
        var checksum = new CRC32C();
        checksum.update(json.getBytes(StandardCharsets.UTF_8));
        return Long.toHexString(checksum.getValue()) + " " + json;
    }

    @Override
    public Optional<List<String>> recall(String key) {
        return Optional.ofNullable(earlier.get(key));
    }

    @Override
    public void note(String key, List<String> values) {
        String json = JsonMapper.shared()
                .writeValueAsString(
                        Stream.concat(Stream.of(key), values.stream()).toList());
        try {
            Files.write(
                    file,
                    (withChecksum(json) + "\n").getBytes(StandardCharsets.UTF_8),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
