package org.tspec.ide;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * What checking one spec found.
 *
 * @param findings of this file only; a broken import shows at its import statement
 * @param dependencies absolute and normalised: every file that it or an import names, whether that exists or not
 */
public record Analysis(List<PlacedDiagnostic> findings, Set<Path> dependencies) {}
