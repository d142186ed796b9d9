package org.tspec.acceptance.fuzz;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.tspec.core.diagnostic.InputException;

/** A reader, and valid inputs for it. */
record Target(String name, List<Sample> samples, Reader reader) {
    /** Reads a file as the product does. It may write to the file's folder. */
    interface Reader {
        /** Any other exception than an {@link InputException} is a fault. */
        void read(Path file) throws InputException, IOException;
    }
}
