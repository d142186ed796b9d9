package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code tspec format} on files as people save them. */
class FormatTest {
    private static final String MESSY = "const  größe=1 // °C\nconst b=2";
    private static final String NEAT = "const größe = 1 // °C\nconst b = 2\n";

    private Sandbox sandbox;

    @BeforeEach
    void makeFolder(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "UTF-16LE,false", "windows-1252,false"})
    void keepsTheEncodingTheMarkAndTheLineEnds(Charset charset, boolean marked) throws IOException {
        String mark = marked ? "\uFEFF" : "";
        Path file = Files.writeString(sandbox.path("a.tspec"), mark + MESSY.replace("\n", "\r\n"), charset);
        assertThat(sandbox.tspec("format", file).status()).isZero();
        assertThat(file).hasBinaryContent((mark + NEAT.replace("\n", "\r\n")).getBytes(charset));
    }

    @Test
    void keepsPermissionsAndLinks() throws IOException {
        Path real = Files.setPosixFilePermissions(
                sandbox.write("real.tspec", MESSY), PosixFilePermissions.fromString("rwxrw----"));
        Path link = Files.createSymbolicLink(sandbox.path("link.tspec"), real);
        Path twin = Files.createLink(sandbox.path("twin.tspec"), sandbox.write("first.tspec", MESSY));
        assertThat(sandbox.tspec("format", link, twin).status()).isZero();
        assertThat(link).isSymbolicLink();
        assertThat(Files.readString(real)).isEqualTo(NEAT);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rwxrw----");
        assertThat(Files.readString(sandbox.path("first.tspec"))).isEqualTo(NEAT);
        assertThat(sandbox.path("").toFile().list()).hasSize(4);
    }

    @Test
    void checkChangesNothingAndFoldersRecurse() throws IOException {
        Path file = sandbox.write("specs/deep/a.tspec", MESSY);
        sandbox.write("specs/neat.tspec", NEAT);
        sandbox.write("specs/.git/old.tspec", "broken {");
        Path folder = sandbox.path("specs");
        assertThat(sandbox.tspec("format", "--check", folder))
                .isEqualTo(new Sandbox.Ended(1, "specs/deep/a.tspec: not formatted\n", ""));
        assertThat(Files.readString(file)).isEqualTo(MESSY);
        assertThat(sandbox.tspec("format", folder))
                .isEqualTo(new Sandbox.Ended(0, "specs/deep/a.tspec: formatted\n", ""));
        assertThat(sandbox.tspec("format", "--check", folder)).isEqualTo(new Sandbox.Ended(0, "", ""));
    }

    @Test
    void aBrokenFileIsReportedAndLeftWhileTheOthersAreFormatted() throws IOException {
        Path broken = sandbox.write("broken.tspec", "const  a=1;");
        Path sound = sandbox.write("sound.tspec", MESSY);
        Sandbox.Ended ended = sandbox.tspec("format", broken, sound);
        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err())
                .startsWith("broken.tspec:1:11: error")
                .isEqualTo(sandbox.tspec("check", broken).err());
        assertThat(broken).hasContent("const  a=1;");
        assertThat(Files.readString(sound)).isEqualTo(NEAT);
        assertThat(sandbox.tspec("format", sandbox.path("sond.tspec")).err()).contains("did you mean 'sound.tspec'?");
    }

    @Test
    void refusesBytesThatItCouldNotWriteBack() throws IOException {
        byte[] bytes = "const  a=1 // \u0081".getBytes(StandardCharsets.ISO_8859_1);
        Path file = Files.write(sandbox.path("a.tspec"), bytes);
        assertThat(sandbox.tspec("format", file).err()).contains("save it as UTF-8");
        assertThat(file).hasBinaryContent(bytes);
    }
}
