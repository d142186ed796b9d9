package org.tspec.acceptance.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * A valid input: one file, or the entries of a zip archive. Contents have a character for each byte.
 *
 * @param parts by their paths in the archive; a plain file has one part, without a name
 */
record Sample(String suffix, Map<String, String> parts) {
    static Sample ofFile(String suffix, String contents) {
        return new Sample(suffix, Map.of("", contents));
    }

    static String read(Path file) throws IOException {
        return Files.readString(file, ISO_8859_1);
    }

    static Path write(Path file, String contents) throws IOException {
        return Files.writeString(file, contents, ISO_8859_1);
    }

    static Map<String, String> unzip(Path archive) throws IOException {
        var parts = new TreeMap<String, String>();
        try (var zip = new ZipFile(archive.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                parts.put(entry.getName(), new String(zip.getInputStream(entry).readAllBytes(), ISO_8859_1));
            }
        }
        return parts;
    }

    String intact() throws IOException {
        if (parts.containsKey("")) {
            return parts.get("");
        }
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> part : new TreeMap<>(parts).entrySet()) {
                var entry = new ZipEntry(part.getKey());
                entry.setTime(0);
                entry.setComment("part");
                zip.putNextEntry(entry);
                zip.write(part.getValue().getBytes(ISO_8859_1));
            }
        }
        return bytes.toString(ISO_8859_1);
    }

    /** In an archive, the damage is to the archive itself, to the name of an entry, or most often to its contents. */
    String damaged(Damage damage) throws IOException {
        if (parts.containsKey("")) {
            return intact().contains("\0") ? damage.toBinary(intact()) : damage.toText(intact());
        }
        if (damage.onceIn(5)) {
            return damage.toBytes(intact());
        }
        var changed = new TreeMap<>(parts);
        String name = damage.oneOf(List.copyOf(changed.keySet()));
        if (damage.onceIn(8)) {
            String other = "./" + damage.toText(name);
            changed.put(other.substring(0, Math.min(other.length(), 20_000)), parts.get(name));
            changed.remove(damage.onceIn(2) ? name : "");
        } else {
            // The longer of two, as that has more to go wrong.
            String rival = damage.oneOf(List.copyOf(changed.keySet()));
            changed.compute(
                    parts.get(rival).length() > parts.get(name).length() ? rival : name,
                    (_, text) -> damage.toText(text));
        }
        return new Sample(suffix, changed).intact();
    }
}
