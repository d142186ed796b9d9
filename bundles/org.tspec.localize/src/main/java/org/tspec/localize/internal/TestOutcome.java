package org.tspec.localize.internal;

import java.util.Objects;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Verdict;

/**
 * How one test ends.
 *
 * @param margin its robustness; minus infinity in a run that was aborted or gave NaN
 */
record TestOutcome(Verdict verdict, double margin) {
    static final TestOutcome ABORTED = new TestOutcome(Verdict.FAILED, Double.NEGATIVE_INFINITY);
    static final TestOutcome COMPLETED = new TestOutcome(Verdict.PASSED, Double.POSITIVE_INFINITY);

    /** The improvement of a run that has a margin at all, where the original has none. */
    private static final double COMPLETION_CREDIT = 0.5;

    static TestOutcome of(ExpectationResult result) {
        return new TestOutcome(result.verdict(), Objects.requireNonNullElse(result.robustness(), Double.NaN));
    }

    boolean passes() {
        return verdict == Verdict.PASSED;
    }

    boolean isDecided() {
        return verdict != Verdict.UNTESTED;
    }

    boolean differsFrom(TestOutcome original, double shift) {
        return passes() != original.passes()
                || (margin != original.margin
                        && (Double.isInfinite(original.margin)
                                || !(Math.abs(margin - original.margin) <= shift * Math.abs(original.margin))));
    }

    /** The margin as a share of the size of the original's, at most 1; 0 unless it passes. */
    double reserve(TestOutcome original) {
        if (!passes()) {
            return 0;
        }
        return Double.isInfinite(original.margin) || original.margin == 0
                ? 1
                : Math.clamp(margin / Math.abs(original.margin), 0, 1);
    }

    /** How much of a failing original's violation is gone: 1 for a pass, down to -1 where it has doubled. */
    double improvement(TestOutcome original) {
        if (passes()) {
            return 1;
        }
        if (!isDecided() || margin == original.margin) {
            return 0;
        }
        return Double.isInfinite(original.margin)
                ? COMPLETION_CREDIT
                : Math.clamp((margin - original.margin) / Math.abs(original.margin), -1, 1);
    }
}
