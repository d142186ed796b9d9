package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Changes a copy of an FMU, to make it look like another exporter's. */
final class EditedFmu {
    private EditedFmu() {}

    static Path describe(Path fmu, UnaryOperator<String> edit) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(fmu)) {
            Path description = zip.getPath("modelDescription.xml");
            String before = Files.readString(description);
            String after = edit.apply(before);
            assertThat(after).isNotEqualTo(before);
            Files.writeString(description, after);
        }
        return fmu;
    }

    /** Changes the declared start value, which inputs are then driven with. The binary keeps its own. */
    static Path start(Path fmu, String variable, String attributes) throws IOException {
        return describe(
                fmu, xml -> xml.replaceFirst("(?s)(name=\"" + variable + "\".*?)start=\"[^\"]*\"", "$1" + attributes));
    }

    /** Replaces the library by text, in the same folder or in that of another platform. */
    static Path breakLibrary(Path fmu, UnaryOperator<String> platform) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(fmu);
                Stream<Path> files = Files.walk(zip.getPath("binaries"))) {
            Path library = files.filter(Files::isRegularFile).toList().getFirst();
            Files.delete(library);
            Path folder =
                    zip.getPath("binaries", platform.apply(library.getName(1).toString()));
            Files.writeString(Files.createDirectories(folder).resolve(library.getFileName()), "not a library");
        }
        return fmu;
    }
}
