package org.tspec.results.compare;

import java.util.List;
import org.tspec.core.result.Verdict;

/**
 * A job with its cases, a case with its expectations, or an expectation.
 *
 * @param qualifier tells parts of one name apart: a job's file, or an expectation's formula
 */
record ResultPart(String name, String qualifier, Verdict verdict, RunDifference.State state, List<ResultPart> parts) {
    /** Whether it is a problem, and worse than any of its parts explains. */
    boolean isToBlame() {
        return verdict.isProblem()
                && verdict.compareTo(Verdict.worst(parts.stream().map(ResultPart::verdict))) > 0;
    }

    /** Whether it broke off, so that the parts that it lacks have not been removed, but were not reached. */
    boolean brokeOff() {
        return verdict == Verdict.ERROR && isToBlame();
    }

    /** This part, as a run has it that broke off before it. */
    ResultPart unreached() {
        return new ResultPart(
                name,
                qualifier,
                Verdict.ERROR,
                new RunDifference.State(Verdict.ERROR, null, null, state.formula(), null, state.definition()),
                List.of());
    }
}
