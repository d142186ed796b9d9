package org.tspec.fmi;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipException;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.fmi.internal.DescriptionReader;
import org.tspec.fmi.internal.Platform;
import org.tspec.fmi.internal.ZipContents;

/** An FMU file that has a usable description and a binary for this machine. */
public final class FmuArchive {
    private static final String DESCRIPTION = "modelDescription.xml";

    private final Path file;
    private final ModelDescription description;

    private FmuArchive(Path file, ModelDescription description) {
        this.file = file;
        this.description = description;
    }

    /** Reads the description without unpacking anything. */
    public static FmuArchive open(Path file) throws InputException {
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
        try (var zip = new ZipContents(file)) {
            if (!zip.paths().contains(DESCRIPTION)) {
                throw new InputException(
                        "bad-fmu",
                        name + " has no " + DESCRIPTION + " at its top level",
                        "export it again; if you zip it yourself, zip the contents of the folder, not the folder");
            }
            var archive = new FmuArchive(file, DescriptionReader.read(zip.read(DESCRIPTION), name));
            if (!zip.paths().contains(archive.libraryPath())) {
                throw archive.noBinary(zip.paths());
            }
            return archive;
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

    private InputException noBinary(Set<String> paths) {
        List<String> platforms = paths.stream()
                .filter(path -> path.matches("binaries/[^/]+/.+"))
                .map(path -> path.split("/", 3)[1])
                .distinct()
                .sorted()
                .toList();
        return new InputException(
                "no-binary",
                "'" + file + "' lacks " + libraryPath() + "; it has binaries for "
                        + (platforms.isEmpty() ? "no platform" : Hints.list(platforms)),
                "export it for " + Platform.current().folder());
    }

    public Path file() {
        return file;
    }

    public ModelDescription description() {
        return description;
    }

    /** Where in the archive the library for this machine is. */
    public String libraryPath() {
        return Platform.current().libraryPath(description.modelIdentifier());
    }

    /** Unpacks everything into an empty folder. */
    public void unpack(Path folder) throws IOException {
        try (var zip = new ZipContents(file)) {
            zip.unpack(folder);
        }
    }
}
