package org.tspec.runner.single;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Grid;

/**
 * How one run ended.
 *
 * @param rows the rows that were written to the file; null if there are none, and so no file
 * @param failure where and why the run ended early; null if it did not
 */
public record SimulationResult(
        Path file, @Nullable Grid rows, @Nullable String failure) {}
