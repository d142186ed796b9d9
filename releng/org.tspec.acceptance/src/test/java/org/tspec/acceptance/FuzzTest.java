package org.tspec.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.acceptance.fuzz.Fuzzer;

/** A short run of what releng/fuzz does, in a JVM of its own for the cap on memory. */
class FuzzTest {
    @Test
    void damagedFilesAreReadOrRefusedInWords(@TempDir Path folder) throws IOException {
        Shell.Ended ended = Shell.java(
                folder,
                "-Xmx768m",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Fuzzer.class.getName(),
                Shell.ROOT,
                folder,
                1,
                200);
        // Some are read and some refused, or else the damage would not get far into a reader.
        assertThat(ended.output().lines())
                .hasSize(13)
                .allSatisfy(line -> assertThat(line).matches("\\w+: 1?\\d\\d of 200 read, in .*"));
        assertThat(ended.status()).isZero();
    }
}
