package org.tspec.ide;

import java.nio.file.Path;

/** A spec as an editor holds it. The file need not exist; paths in the text are relative to it. */
public record SpecText(Path file, String text) {}
