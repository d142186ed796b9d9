package org.tspec.io.requirement;

import java.nio.file.Path;
import org.tspec.core.diagnostic.InputException;

/** Words the refusal of a document. */
final class DocumentErrors {
    /** Of the text of a table, or of the XML of a ReqIF file. */
    static final long MOST_BYTES = 512 << 20;

    private DocumentErrors() {}

    static void requireSize(Path file, long bytes) throws InputException {
        if (bytes > MOST_BYTES) {
            throw problem(
                    file,
                    " holds more than " + (MOST_BYTES >> 20) + " MiB of text",
                    "export fewer modules or attributes");
        }
    }

    /** {@code rest} follows the name of the file. */
    static InputException problem(Path file, String rest, String cure) {
        return new InputException("bad-document", "'" + file + "'" + rest, cure);
    }
}
