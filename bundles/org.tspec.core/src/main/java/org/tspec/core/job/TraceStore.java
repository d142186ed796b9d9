package org.tspec.core.job;

import java.io.UncheckedIOException;
import org.tspec.core.trace.Trace;

/** Keeps the traces of one job. */
@FunctionalInterface
public interface TraceStore {
    /**
     * Saves a trace under a file name made from {@code name}.
     *
     * @return the path by which results refer to it
     * @throws UncheckedIOException if it cannot be written
     */
    String save(String name, Trace trace);
}
