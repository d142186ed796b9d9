package org.tspec.search.internal;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Trace;

/** A program after its assessment. */
sealed interface Candidate {
    Program program();

    double fitness();

    /** A program that crashed or was not simulated. It loses every tournament against one that was measured. */
    record Rejected(Program program) implements Candidate {
        @Override
        public double fitness() {
            return -1;
        }
    }

    /**
     * A follow-up test that was simulated.
     *
     * @param evidence empty while the measures are only recalled from the journal
     */
    record Measured(
            Program program,
            double fitness,
            double falsification,
            double controlError,
            Tracking tracking,
            InputDeviation input,
            AtomicReference<@Nullable Evidence> evidence)
            implements Candidate {
        boolean resembles(Measured other, double similarity) {
            return input.resembles(other.input, similarity);
        }

        Optional<Evidence> traces() {
            return Optional.ofNullable(evidence.get());
        }
    }

    /**
     * What a test gave, from the end of the warm-up.
     *
     * @param expected a column for each tracking output, under its name
     */
    record Evidence(Trace outputs, Trace expected) {
        /** Actual minus expected. */
        double[] deviation(String output) {
            return ChannelArithmetic.plus(
                    new double[][] {outputs.column(output)}, -1, new double[][] {expected.column(output)})[0];
        }
    }
}
