package org.tspec.io.output;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.IOUtils;

/** The version of TSpec, as the build wrote it. */
public final class ToolVersion {
    private ToolVersion() {}

    /** Such as "0.2.0". */
    public static String current() {
        try {
            return IOUtils.resourceToString("/org/tspec/io/output/version.txt", StandardCharsets.UTF_8)
                    .strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
