package org.tspec.runner.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.tspec.runner.ExportResult;

/**
 * Which of the user's files an export's folder holds. It goes by the disk and not by the manifest, as a model that the user
 * put there outlasts an export without FMUs.
 */
public record ExportInventory(Path folder) {
    public List<ExportResult.Model> models() throws IOException {
        return filesIn("fmus").stream()
                .map(path -> new ExportResult.Model(path, hasSourceCode(folder.resolve(path))))
                .toList();
    }

    public List<String> tables() throws IOException {
        return filesIn("data");
    }

    private List<String> filesIn(String name) throws IOException {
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
