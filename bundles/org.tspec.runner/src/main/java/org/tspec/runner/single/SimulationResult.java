package org.tspec.runner.single;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Grid;

/**
 * How one run ended.
 *
 * @param file null if the rows went to a device or a pipe, or if there are none
 * @param rows the rows that were written; null if there are none
 * @param failure where and why the run ended early; null if it did not
 */
public record SimulationResult(
        @Nullable Path file, @Nullable Grid rows, @Nullable String failure) {}
