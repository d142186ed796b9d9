package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** An FMU that parses its resources in the user's locale, run by a user whose locale has a decimal comma. */
@EnabledOnOs(OS.LINUX)
final class DecimalCommaTest {
    private static final String DESCRIPTION = """
            <fmiModelDescription fmiVersion="2.0" guid="resource">
            <CoSimulation modelIdentifier="Model"><SourceFiles><File name="model.c"/></SourceFiles></CoSimulation>
            <ModelVariables><ScalarVariable name="y" valueReference="0" causality="output"><Real/></ScalarVariable>
            </ModelVariables><ModelStructure/></fmiModelDescription>""";

    @Test
    void readsAPointAllTheSame(@TempDir Path folder) throws Exception {
        assumeTrue(Files.exists(Path.of("/usr/share/i18n/locales/de_DE")), "the locale sources are not installed");
        assertThat(new ProcessBuilder("localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder + "/de_DE")
                        .start()
                        .waitFor())
                .isZero();
        String source =
                Files.readString(Sandbox.ROOT.resolve("bundles/org.tspec.fmi/src/test/resources/models/quirky.c"));
        try (var zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("Model.fmu")))) {
            for (var entry : Map.of(
                            "modelDescription.xml",
                            DESCRIPTION,
                            "sources/model.c",
                            source,
                            "resources/value.txt",
                            "2.5")
                    .entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        var command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "simulate",
                        "Model.fmu",
                        "--stop-time",
                        "1")
                .directory(folder.toFile())
                .redirectErrorStream(true);
        command.environment().putAll(Map.of("LOCPATH", folder.toString(), "LC_ALL", "de_DE"));
        Process tspec = command.start();
        String printed = new String(tspec.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1);
        assertThat(tspec.waitFor()).as(printed).isZero();
        assertThat(Sandbox.columns(folder.resolve("result.csv")).get("y")).containsOnly(2.5);
    }
}
