package org.tspec.results.compare;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.Verdict;

/**
 * One difference between two runs, at the smallest part that shows it.
 *
 * @param before null if the old run lacks the part
 * @param after null if the new run lacks it
 */
public record RunDifference(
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
        /** More simulations of a search crash. */
        NEW_CRASHES,
        GONE,
        /** An expectation has the same name, but another formula, constant or table. */
        REWRITTEN,
        /** A job has other inputs or options, or the run another {@code --set}; or a part passes only with those. */
        OTHER_CONDITIONS,
        /** A search has a kind of finding that it had not. */
        NEW_FINDING,
        MARGIN_DOWN,
        MARGIN_UP,
        FIXED,
        LOST_FINDING,
        /** It is new, and passes or is completed. */
        ADDED;

        /** Whether the new run is worse for it, or may hide that it is. */
        boolean isRegression() {
            return compareTo(OTHER_CONDITIONS) <= 0;
        }

        /** The words for it on the terminal. */
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }

        /** Its value in JSON of format 1. */
        String storedName() {
            return this == FIXED ? "mended" : label();
        }
    }

    /** As its kind, except that no test is lost with a part that judged nothing. */
    public boolean isRegression() {
        return kind.isRegression() && !(kind == Kind.GONE && before != null && before.verdict() == Verdict.COMPLETED);
    }

    /**
     * A part of a run.
     *
     * @param job with its file in front, if several jobs have its name; empty for the whole run
     * @param testCase a case, a relation or a run of a merge; null for the whole job, or its only case
     * @param item an expectation or a finding; null for the whole case
     */
    public record Place(
            String job, @Nullable String testCase, @Nullable String item) {}

    /**
     * How a part stands in one run.
     *
     * @param verdict null for a finding, and for conditions
     * @param unit that of the robustness, if the run records it
     * @param violationTime in seconds
     * @param definition the formula with the constants and tables that it reads, or the conditions that the other run
     *     lacks; null if the run does not record it
     */
    public record State(
            @Nullable Verdict verdict,
            @Nullable Double robustness,
            @Nullable String unit,
            @Nullable Double violationTime,
            @Nullable String formula,
            @Nullable String message,
            @Nullable String definition) {
        /** One that is only a definition. */
        static State of(String definition) {
            return new State(null, null, null, null, null, null, definition);
        }

        /** That of a job or a case. */
        static State of(@Nullable Verdict verdict, @Nullable String message) {
            return new State(verdict, null, null, null, null, message, null);
        }
    }
}
