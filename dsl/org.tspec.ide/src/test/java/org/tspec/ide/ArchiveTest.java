package org.tspec.ide;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The services on the components of an SSP archive, one of them in a nested system. */
class ArchiveTest extends EditorTestBase {
    private static final String START = "system S {\n    ssp \"car.ssp\"\n    timestep 10 ms\n    output y = ";

    @BeforeEach
    void saveTheArchive() throws IOException {
        try (var zip = new ZipOutputStream(Files.newOutputStream(editor.path("car.ssp")))) {
            zip.putNextEntry(new ZipEntry("SystemStructure.ssd"));
            zip.write("""
                    <SystemStructureDescription version="1.0" name="car"><System name="car"><Elements>
                      <Component name="spare" source="resources/Engine.fmu"/>
                      <System name="front"><Elements><Component name="motor" source="resources/Engine.fmu"/></Elements></System>
                    </Elements></System></SystemStructureDescription>""".getBytes(StandardCharsets.UTF_8));
            zip.putNextEntry(new ZipEntry("resources/Engine.fmu"));
            Files.copy(editor.path("Engine.fmu"), zip);
        }
    }

    @Test
    void completesComponentsAndTheirVariables() {
        assertThat(editor.labels(START + "|")).containsExactlyInAnyOrder("spare", "front.motor");
        assertThat(editor.labels(START + "spare.spe|")).containsExactly("speed");
        assertThat(editor.labels(START + "front.motor.spe|")).containsExactly("motor.speed");
        assertThat(editor.labels(START + "`front.motor`.spe|")).containsExactly("speed");
    }

    @Test
    void fixesExplainsAndLocatesButDoesNotRename() {
        String text = START + "front.motor.speed\n}";
        String typo = text.replace("speed", "sped");
        assertThat(SourceEdit.apply(
                        typo,
                        editor.findings(typo).getFirst().fixes().getFirst().edits()))
                .isEqualTo(text);
        SpecText spec = editor.spec(text);
        int component = text.indexOf("front");
        assertThat(editor.services
                        .hover(spec, text.indexOf("speed"))
                        .orElseThrow()
                        .title())
                .isEqualTo("speed: output, rpm");
        assertThat(editor.services.references(spec, component))
                .map(location -> EditorFixture.at(text, location.span()))
                .containsExactly("ssp \"car.ssp\"", "front");
        assertThatThrownBy(() -> editor.services.rename(spec, component, "rear"))
                .hasMessageContaining("archive");
    }
}
