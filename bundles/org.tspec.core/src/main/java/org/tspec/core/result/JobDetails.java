package org.tspec.core.result;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The part of a result that depends on the kind of job. Each is a record, whose components join the job's fields. */
public interface JobDetails {
    /** The result as test cases. */
    List<CaseResult> asCases();

    /** Whether its cases are examples from one search, which a test framework counts as one test. */
    default boolean isOneTest() {
        return false;
    }

    /** Texts for the output folder, each by the end of its file's name, such as ".dot"; the job's name comes before. */
    default Map<String, String> attachments() {
        return Map.of();
    }

    /** The names of the requirements that are declared on the job's system; null if there is none. */
    default @Nullable List<String> requirements() {
        return null;
    }

    /** What the job warns of, for the run's list of warnings. */
    default List<String> warnings() {
        return List.of();
    }

    /** A few lines for the terminal, beyond the verdicts. */
    default List<String> summary() {
        return List.of();
    }
}
