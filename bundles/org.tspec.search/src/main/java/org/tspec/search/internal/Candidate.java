package org.tspec.search.internal;

import static org.tspec.core.trace.SampleMath.peak;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tspec.search.EvaluatedProgram;

/** A program after its evaluation. */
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
     * @param applied spells its input, as long as it is not released
     * @param tracesHolder empty while the measures are only recalled from the journal, and once the test is released
     */
    record Measured(
            Program program,
            double fitness,
            double falsification,
            double controlError,
            Tracking tracking,
            InputDeviation input,
            Supplier<Optional<String>> applied,
            AtomicReference<@Nullable TestTraces> tracesHolder)
            implements Candidate {
        boolean resembles(Measured other, double similarity) {
            return input.resembles(other.input, similarity);
        }

        /** Its input as it was applied, or else its program. */
        String shown() {
            return applied.get().orElseGet(program::toString);
        }

        /** The largest distance of an input from the operating point. */
        double amplitude() {
            return peak(input.columns());
        }

        Optional<TestTraces> traces() {
            return Optional.ofNullable(tracesHolder.get());
        }

        EvaluatedProgram measures(int generation) {
            return new EvaluatedProgram(generation, fitness, falsification, controlError);
        }

        /** Gives its samples back to the pool. */
        void release(ColumnPool pool) {
            input.release(pool);
            TestTraces traces = tracesHolder.getAndSet(null);
            if (traces != null) {
                pool.release(traces.expected());
                traces.outputs().values().forEach(pool::release);
            }
        }
    }
}
