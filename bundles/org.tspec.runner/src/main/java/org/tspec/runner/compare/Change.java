package org.tspec.runner.compare;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.Verdict;

/**
 * One difference between two runs, at the smallest part that shows it.
 *
 * @param before null if the old run lacks the part
 * @param after null if the new run lacks it
 */
public record Change(
        Kind kind,
        Place place,
        @Nullable State before,
        @Nullable State after) {
    /** From the worst to the most harmless. */
    public enum Kind {
        /** It fails, and did not, or was not there. */
        NEWLY_FAILING,
        /** It is untested or an error, and was something else, or was not there. */
        NOT_JUDGED,
        GONE,
        /** A search has a kind of finding that it had not. */
        NEW_FINDING,
        /** An expectation has the same name and verdict, but another formula. */
        REWRITTEN,
        MARGIN_DOWN,
        MARGIN_UP,
        MENDED,
        LOST_FINDING,
        /** It is new, and passes. */
        ADDED;

        /** The words for it on the terminal and in JSON. */
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /**
     * A part of a run.
     *
     * @param job with its file in front, if several jobs have its name
     * @param testCase a case, a relation or a run of a merge; null for the whole job, or its only case
     * @param item an expectation or a finding; null for the whole case
     */
    public record Place(
            String job, @Nullable String testCase, @Nullable String item) {}

    /**
     * How a part stands in one run.
     *
     * @param verdict null for a finding
     * @param violationTime in seconds
     */
    public record State(
            @Nullable Verdict verdict,
            @Nullable Double robustness,
            @Nullable Double violationTime,
            @Nullable String formula,
            @Nullable String message) {}
}
