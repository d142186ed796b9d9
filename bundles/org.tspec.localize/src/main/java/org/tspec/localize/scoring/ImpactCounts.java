package org.tspec.localize.scoring;

import java.util.BitSet;

/** One mutant's {@link MutantImpact rows}, added up. */
public record ImpactCounts(boolean viable, TestCounts flipped, TestCounts changed, double improvement) {
    static final ImpactCounts NONE = new ImpactCounts(true, TestCounts.NONE, TestCounts.NONE, 0);
    private static final ImpactCounts NON_VIABLE = new ImpactCounts(false, TestCounts.NONE, TestCounts.NONE, 0);

    ImpactCounts plus(MutantImpact row, BitSet failing) {
        return viable && row instanceof MutantImpact.Viable next
                ? new ImpactCounts(
                        true,
                        flipped.plus(TestCounts.of(next.flipped(), failing)),
                        changed.plus(TestCounts.of(next.changed(), failing)),
                        improvement + next.improvement())
                : NON_VIABLE;
    }
}
