package org.tspec.search.internal;

import org.tspec.core.trace.Trace;

/** A program after its assessment. */
public sealed interface Candidate {
    Program program();

    double fitness();

    /** A program that crashed or was not simulated. It loses every tournament against one that was measured. */
    record Rejected(Program program) implements Candidate {
        @Override
        public double fitness() {
            return -1;
        }
    }

    /** A follow-up test that was simulated, with the traces that it would be saved with. */
    record Measured(
            Program program,
            double fitness,
            double falsification,
            double controlError,
            FollowUp followUp,
            Trace outputs)
            implements Candidate {
        boolean resembles(Measured other, double similarity) {
            return Distance.isBelow(followUp.input(), other.followUp.input(), similarity);
        }
    }
}
