package org.tspec.core.result;

import java.util.List;

/** The part of a result that depends on the kind of job. Each is a record, whose components join the job's fields. */
public interface Details {
    /** The result as test cases. */
    List<CaseResult> asCases();

    /** A few lines for the terminal, beyond the verdicts. */
    default List<String> summary() {
        return List.of();
    }
}
