package org.tspec.falsify.internal;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A point after its simulation. Nobody writes to the arrays.
 *
 * @param scores one for each objective, and lower is better; none if the simulation was not completed
 * @param margins those behind the scores; null too for a point that came up a second time
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record ScoredPoint(
        double[] point, double[] scores, @Nullable Margins margins) {
    double score(int objective) {
        return objective < scores.length ? scores[objective] : Double.POSITIVE_INFINITY;
    }

    /** The share of the run after which no input changes the rows that are critical for an objective. */
    double criticalTime(int objective) {
        if (margins == null) {
            return 1;
        }
        List<BitSet> critical = margins.objectives()
                .get(objective)
                .formula()
                .evaluate(margins.columns())
                .criticalRows(margins.columns().length);
        int last = 0;
        for (int column = 0; column < critical.size(); column++) {
            int rows = critical.get(column).length();
            last = Math.max(last, rows > 0 && margins.isOfWholeRun(column) ? margins.rows() : rows);
        }
        // A margin that is lowest at the start says nothing about when to act.
        return last <= 1 ? 1 : (double) last / margins.rows();
    }
}
