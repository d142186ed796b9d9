package org.tspec.ide;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What an editor knows beyond the file system. It is asked from other threads than the caller's. */
public interface Workspace {
    /** The text of a file that is open in an editor. The path is absolute and normalised. */
    Optional<String> unsavedText(Path file);

    /** The specs in which to look for references. */
    List<Path> specFiles();
}
