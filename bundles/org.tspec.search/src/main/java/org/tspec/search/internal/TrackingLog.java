package org.tspec.search.internal;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts the tests of a search by how they tracked, and keeps the worst ones. */
final class TrackingLog {
    private static final Comparator<Candidate.Measured> SEVERITY =
            Comparator.comparing(Candidate.Measured::tracking).thenComparingDouble(Candidate.Measured::falsification);

    private final Map<Tracking, Long> counts = new EnumMap<>(Tracking.class);
    private Candidate.@Nullable Measured worstLoss;
    private Candidate.@Nullable Measured largest;

    void add(Candidate.Measured test) {
        counts.merge(test.tracking(), 1L, Long::sum);
        if (test.tracking() != Tracking.TRIVIAL
                && (largest == null || test.falsification() > largest.falsification())) {
            largest = test;
        }
        if (test.tracking().isLoss() && (worstLoss == null || SEVERITY.compare(test, worstLoss) > 0)) {
            worstLoss = test;
        }
    }

    long count(Tracking tracking) {
        return counts.getOrDefault(tracking, 0L);
    }

    long losses() {
        return count(Tracking.LOST) + count(Tracking.RUNAWAY);
    }

    /** The tests that are no trivial failures. */
    long judged() {
        return count(Tracking.KEPT) + count(Tracking.LAGGING) + losses();
    }

    /** The judged test with the largest falsification. */
    Optional<Candidate.Measured> largest() {
        return Optional.ofNullable(largest);
    }

    Optional<Candidate.Measured> worstLoss() {
        return Optional.ofNullable(worstLoss);
    }
}
