package org.tspec.core.spec;

import java.io.IOException;
import java.nio.file.Path;
import org.tspec.core.diagnostic.InputException;

/** A folder that takes copies of specs, and of all that they name. Paths in it have forward slashes. */
public interface SpecFolder {
    /** A path for a spec of about that name, which no other has. {@code parent} is empty, or ends in a slash. */
    String claimSpecPath(String parent, String name);

    /** Writes a text, or writes it again. */
    void addText(String path, String text) throws IOException, InputException;

    /** Copies an FMU or an SSP, and returns its path in the folder. */
    String addModel(Path file) throws IOException, InputException;

    /** Copies a table or another file under about that name, and returns its path in the folder. */
    String addData(Path file, String name) throws IOException, InputException;

    /** Where a path is until the folder is published. A file that is only written there is not published. */
    Path staged(String path);
}
