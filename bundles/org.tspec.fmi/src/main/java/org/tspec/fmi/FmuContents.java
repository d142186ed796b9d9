package org.tspec.fmi;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipException;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.fmi.internal.description.DescriptionReader;
import org.tspec.io.archive.ZipArchive;

/**
 * What an FMU file holds, whether or not it can run on this machine.
 *
 * @param paths of the files in the archive
 */
public record FmuContents(Path file, ModelDescription description, Set<String> paths) {
    private static final String DESCRIPTION = "modelDescription.xml";

    public FmuContents {
        paths = Set.copyOf(paths);
    }

    /** Reads the description without unpacking anything. */
    public static FmuContents read(Path file) throws InputException {
        return read(file, Map.of());
    }

    /** Likewise with other values of structural parameters, by their names. */
    static FmuContents read(Path file, Map<String, Double> configuration) throws InputException {
        String name = "'" + file + "'";
        if (!Files.exists(file)) {
            throw new InputException(
                    "missing-file",
                    "the FMU " + name + " does not exist",
                    Hints.forMissingFile(file, "paths are relative to the file that holds them"));
        }
        if (!Files.isRegularFile(file)) {
            throw new InputException(
                    "bad-fmu", name + " is not a file", "name the .fmu archive, not an unpacked folder");
        }
        try (var zip = ZipArchive.unpackable(file)) {
            if (!zip.paths().contains(DESCRIPTION)) {
                throw new InputException(
                        "bad-fmu",
                        name + " has no " + DESCRIPTION + " at its top level",
                        "export it again; if you zip it yourself, zip the contents of the folder, not the folder");
            }
            return new FmuContents(
                    file, DescriptionReader.read(zip.read(DESCRIPTION), name, configuration), zip.paths());
        } catch (ZipException failure) {
            throw new InputException(
                    "bad-fmu",
                    name + " is not a usable zip archive: " + failure.getMessage(),
                    "export or copy it again; a checkout without Git LFS leaves a small text file in its place");
        } catch (IOException failure) {
            throw new InputException(
                    "bad-fmu",
                    "cannot read " + name + ": " + Hints.cause(failure),
                    "check the file and its permissions");
        }
    }

    /** The folders that it has binaries in, such as "linux64" or "x86_64-windows", sorted. */
    public List<String> platforms() {
        return paths.stream()
                .filter(path -> path.matches("binaries/[^/]+/.+"))
                .map(path -> path.split("/", 3)[1])
                .distinct()
                .sorted()
                .toList();
    }

    /** Whether it brings C sources, and says which to compile. */
    public boolean hasSources() {
        return paths.contains("sources/buildDescription.xml")
                || description.interfaces().values().stream()
                        .flatMap(offered -> offered.sourceFiles().stream())
                        .anyMatch(source -> paths.contains(Path.of("sources", source.replace('\\', '/'))
                                .normalize()
                                .toString()
                                .replace('\\', '/')));
    }
}
