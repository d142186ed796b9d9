package org.tspec.localize.internal.scoring;

import java.util.BitSet;

/** One mutant's {@link Row rows}, added up. */
public record Tally(boolean viable, Counts flipped, Counts changed, double eased) {
    static final Tally EMPTY = new Tally(true, Counts.NONE, Counts.NONE, 0);
    private static final Tally NON_VIABLE = new Tally(false, Counts.NONE, Counts.NONE, 0);

    Tally plus(Row row, BitSet failing) {
        return viable && row instanceof Row.Viable next
                ? new Tally(
                        true,
                        flipped.plus(Counts.of(next.flipped(), failing)),
                        changed.plus(Counts.of(next.changed(), failing)),
                        eased + next.eased())
                : NON_VIABLE;
    }
}
