package org.tspec.ide;

import java.nio.file.Path;

/** A stretch of a file's unsaved text, or else of its saved text without a byte order mark. */
public record SourceLocation(Path file, Span span) {}
