package org.tspec.core.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a result that depends on the kind of job. Each is a record, whose components join the job's fields. */
public interface Details {
    /** The result as test cases. */
    List<CaseResult> asCases();

    /** The names of the requirements that are declared on the job's system; null if there is none. */
    default @Nullable List<String> requirements() {
        return null;
    }

    /** A few lines for the terminal, beyond the verdicts. */
    default List<String> summary() {
        return List.of();
    }
}
