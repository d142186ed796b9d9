package org.tspec.core.result;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a job's details, as the workbench lists it and as two runs are compared: a case, an expectation, a finding
 * and the like. Each is a record, whose components of these names implement the methods.
 */
public interface ResultItem {
    String name();

    /** Null if it is shown, but not judged. */
    default @Nullable Verdict verdict() {
        return null;
    }

    /** Its main figure in a few words, as in "rank 2"; empty if it has none. */
    default String measure() {
        return "";
    }

    default @Nullable String message() {
        return null;
    }

    /** A CSV file, relative to the output folder. */
    default @Nullable String trace() {
        return null;
    }

    default Optional<Violation> violation() {
        return Optional.empty();
    }

    default List<? extends ResultItem> expectations() {
        return List.of();
    }

    /** The stretch of a trace in which it failed, in seconds. */
    record Violation(double start, double end) {}

    /** An item whose trace is a play of a game. */
    interface Replayable extends ResultItem {
        /** For each sample of the trace, who moved how. */
        List<String> steps();
    }
}
