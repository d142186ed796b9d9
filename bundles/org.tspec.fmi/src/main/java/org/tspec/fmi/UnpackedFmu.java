package org.tspec.fmi;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * What a worker process needs to load one instance of an FMU.
 *
 * @param library the path of a library that no other instance of the same system loads
 * @param resources the URI of the resources folder
 */
public record UnpackedFmu(String library, String guid, String resources) implements Serializable {
    /** The FMU in the folder that {@link FmuArchive#unpack} filled, for its {@code use}-th instance, counted from 1. */
    public static UnpackedFmu of(FmuArchive fmu, Path folder, int use) throws IOException {
        Path library = folder.resolve(fmu.libraryPath());
        // Generated code often keeps its state in globals, so each further instance loads a library of its own.
        Path copy = use == 1 ? library : library.resolveSibling(use + "-" + library.getFileName());
        if (!Files.exists(copy)) {
            Files.copy(library, copy);
        }
        return new UnpackedFmu(
                copy.toString(), fmu.description().guid(), folder.toUri().toASCIIString() + "resources");
    }
}
