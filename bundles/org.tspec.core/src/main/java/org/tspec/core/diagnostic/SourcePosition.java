package org.tspec.core.diagnostic;

import java.nio.file.Path;

/**
 * A stretch of one line of a user's file.
 *
 * @param line from 1
 * @param column from 1, in characters
 * @param lineText the whole line, so that it can be shown without reading the file again
 */
public record SourcePosition(Path file, int line, int column, int length, String lineText) {
    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
