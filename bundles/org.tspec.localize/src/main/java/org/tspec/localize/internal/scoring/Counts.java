package org.tspec.localize.internal.scoring;

import java.util.BitSet;

/** So many tests that fail on the original, and so many that pass on it. */
public record Counts(long failing, long passing) {
    static final Counts NONE = new Counts(0, 0);

    /** Splits a set of tests. */
    public static Counts of(BitSet tests, BitSet failing) {
        var both = (BitSet) tests.clone();
        both.and(failing);
        return new Counts(both.cardinality(), tests.cardinality() - both.cardinality());
    }

    Counts plus(Counts other) {
        return new Counts(failing + other.failing, passing + other.passing);
    }
}
