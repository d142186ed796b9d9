package org.tspec.localize.scoring;

import java.util.BitSet;

/** What one mutant does to a block of tests, which count from 0. */
public sealed interface MutantImpact {
    /** It could not be built, or not be run. It impacts nothing, but counts among its element's mutants. */
    record NonViable() implements MutantImpact {}

    /**
     * It ran.
     *
     * @param flipped impact type 1: the tests whose verdict differs from the original's
     * @param changed impact type 2: the tests whose output differs from the original's
     * @param improvement how many failing tests it fixes. Where a test has a margin, one that only comes closer to passing
     *     counts in part, one that gets worse counts against it, and a reserve of margin counts on top.
     */
    record Viable(BitSet flipped, BitSet changed, double improvement) implements MutantImpact {}
}
