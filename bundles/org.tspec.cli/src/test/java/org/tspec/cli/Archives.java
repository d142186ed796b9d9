package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes variants of FMUs, and SSP archives, in a sandbox. */
final class Archives {
    private Archives() {}

    /** Replaces what a pattern matches in an FMU's model description. It must match something. */
    static void edit(Sandbox sandbox, String fmu, String pattern, String replacement) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(sandbox.path(fmu + ".fmu"))) {
            Path description = zip.getPath("modelDescription.xml");
            String text = Files.readString(description);
            assertThat(text).containsPattern(pattern);
            Files.writeString(description, text.replaceAll(pattern, replacement));
        }
    }

    /** Turns integers of an FMI 2 FMU into an enumeration, whose items OFF, ECO and SPORT have these values. */
    static void enumerate(Sandbox sandbox, String fmu, String names, int off, int eco, int sport) throws IOException {
        edit(sandbox, fmu, "(name=\"(?:" + names + ")\"[^>]*>\\s*)<Integer", "$1<Enumeration declaredType=\"Mode\"");
        edit(sandbox, fmu, "<LogCategories>", """
                <TypeDefinitions><SimpleType name="Mode"><Enumeration>
                <Item name="OFF" value="%d"/><Item name="ECO" value="%d"/><Item name="SPORT" value="%d"/>
                </Enumeration></SimpleType></TypeDefinitions><LogCategories>""".formatted(off, eco, sport));
    }

    /** Writes system.ssp, with texts by path, and with FMUs of the sandbox in its resources folder. */
    static void ssp(Sandbox sandbox, Map<String, String> texts, String... fmus) throws IOException {
        try (var zip = new ZipOutputStream(Files.newOutputStream(sandbox.path("system.ssp")))) {
            for (Map.Entry<String, String> text : texts.entrySet()) {
                zip.putNextEntry(new ZipEntry(text.getKey()));
                zip.write(text.getValue().getBytes(StandardCharsets.UTF_8));
            }
            for (String fmu : fmus) {
                zip.putNextEntry(new ZipEntry("resources/" + fmu + ".fmu"));
                Files.copy(sandbox.path(fmu + ".fmu"), zip);
            }
        }
    }
}
