package org.tspec.fmutools;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How one run ended.
 *
 * @param file null if the rows went to a device or a pipe, or if there are none
 * @param rows how many rows were written
 * @param firstNanos the start time
 * @param lastNanos the time of the last of them
 * @param endedByModel whether the model chose to stop there, before the stop time
 * @param failure where and why the run failed; null if it did not
 */
public record SimulationResult(
        @Nullable Path file,
        int rows,
        long firstNanos,
        long lastNanos,
        boolean endedByModel,
        @Nullable String failure) {}
