package org.tspec.core.result;

import java.util.List;

/** The details of a job that is a list of judged runs. */
public record Cases(List<CaseResult> cases) implements Details {
    public Cases {
        cases = List.copyOf(cases);
    }

    @Override
    public List<CaseResult> asCases() {
        return cases;
    }
}
