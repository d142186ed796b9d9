package org.tspec.keras;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The files with a network's tests. Each is a NumPy array or a table.
 *
 * @param labels null if the inputs are a table that has the labels too
 * @param label the column with the labels, or several with commas between them; null for the last column of the
 *     inputs, or for all columns of a file of labels
 */
public record NetworkData(
        Path inputs, @Nullable Path labels, @Nullable String label) {}
