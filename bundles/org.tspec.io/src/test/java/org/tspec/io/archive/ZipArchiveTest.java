package org.tspec.io.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZipArchiveTest {
    private static String read(Path file) throws IOException {
        try (var zip = new ZipArchive(file);
                var in = zip.open("a")) {
            return (char) in.read() + new String(in.readAllBytes(), ISO_8859_1);
        }
    }

    @Test
    void aChangedDigitIsNoticed(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("a.zip");
        try (var zip = new ZipOutputStream(Files.newOutputStream(file))) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            zip.putNextEntry(new ZipEntry("a"));
            zip.write("gain = 1".getBytes(ISO_8859_1));
        }
        assertThat(read(file)).isEqualTo("gain = 1");
        Files.writeString(file, Files.readString(file, ISO_8859_1).replace("gain = 1", "gain = 9"), ISO_8859_1);
        assertThatThrownBy(() -> read(file)).hasMessage("its entry 'a' is damaged");
    }
}
