package org.tspec.results.compare;

import java.util.List;
import java.util.Objects;
import org.tspec.core.result.Verdict;

/**
 * A job with its cases, a case with its expectations, or an expectation.
 *
 * @param qualifier tells parts of one name apart: a job's file, or an expectation's formula
 * @param selfJudged whether it is a case that needs no expectations to be judged, and is completed if it cannot fail
 */
record ResultPart(
        String name, String qualifier, RunDifference.State state, boolean selfJudged, List<ResultPart> parts) {
    ResultPart {
        // A crash makes an error of every part, and is one change.
        if (state.verdict() == Verdict.ERROR
                && state.message() != null
                && parts.stream()
                        .allMatch(part ->
                                part.verdict() == Verdict.ERROR && part.parts().isEmpty())) {
            parts = List.of();
        }
    }

    Verdict verdict() {
        return Objects.requireNonNull(state.verdict());
    }

    Verdict worstOfParts() {
        return Verdict.worst(parts.stream().map(ResultPart::verdict));
    }

    /** Whether it is a problem, and worse than any of its parts explains. */
    boolean hasOwnProblem() {
        return verdict().isProblem() && verdict().compareTo(worstOfParts()) > 0;
    }

    /** If so, the parts that it lacks have not been removed, but were not reached. */
    boolean isInterrupted() {
        return verdict() == Verdict.ERROR && hasOwnProblem();
    }

    /** This part, as a run has it that was interrupted before it. */
    ResultPart unreached() {
        var error = new RunDifference.State(Verdict.ERROR, null, null, null, state.formula(), null, state.definition());
        return new ResultPart(name, qualifier, error, selfJudged, List.of());
    }
}
