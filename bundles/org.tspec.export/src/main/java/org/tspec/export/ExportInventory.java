package org.tspec.export;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/**
 * Which of the user's files an export's folder holds, and its recipient so gets, by their paths within it. It goes by the
 * disk and not by the manifest, as a model that the user put there outlasts an export without FMUs.
 */
public record ExportInventory(List<Model> models, List<String> tables) {
    /** An FMU or an SSP. */
    public record Model(String file, boolean hasSourceCode) {}

    public static ExportInventory of(Path folder) throws IOException {
        return new ExportInventory(
                filesIn(folder, "fmus").stream()
                        .map(path -> new Model(path, hasSourceCode(folder.resolve(path))))
                        .toList(),
                filesIn(folder, "data"));
    }

    private static List<String> filesIn(Path folder, String name) throws IOException {
        if (!Files.isDirectory(folder.resolve(name))) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder.resolve(name))) {
            return files.map(file -> name + "/" + file.getFileName()).sorted().toList();
        }
    }

    private static boolean hasSourceCode(Path model) {
        try (var archive = new ZipFile(model.toFile())) {
            return archive.stream().anyMatch(entry -> entry.getName().matches("(\\./)?sources[/\\\\].+"));
        } catch (IOException _) {
            return false;
        }
    }
}
