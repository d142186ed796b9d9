package org.tspec.keras.internal.mutation;

import java.util.BitSet;
import org.tspec.keras.NetworkTask;
import org.tspec.keras.internal.data.AnswerComparator;
import org.tspec.keras.internal.data.TestSet;
import org.tspec.keras.internal.network.ForwardPass;
import org.tspec.keras.internal.network.SequentialNetwork;
import org.tspec.localize.scoring.MutantImpact;

/** A block of tests that the original network has answered, on which any thread can try mutants. */
final class TestBlock {
    private final AnswerComparator judge;
    private final double[][] labels;
    private final ForwardPass pass;
    private final double[][] answers;

    /** Of the original's answers from the labels. */
    private final double[] errors;

    private final BitSet failing;

    TestBlock(SequentialNetwork network, AnswerComparator judge, TestSet.Block block) {
        this.judge = judge;
        labels = block.labels();
        pass = new ForwardPass(network, block.inputs());
        float[][] given = judge.answers(pass.output());
        answers = AnswerComparator.doubles(given);
        errors = AnswerComparator.distances(given, labels);
        failing = judge.failing(errors);
    }

    int tests() {
        return errors.length;
    }

    BitSet failing() {
        return failing;
    }

    /** The mutant must fit. It is not viable if it answers NaN where the original does not. */
    MutantImpact run(NetworkMutant mutant) {
        float[][] given = judge.answers(pass.outputReplacing(
                mutant.layer(), mutant.change().replacement().get()));
        double[] newErrors = AnswerComparator.distances(given, labels);
        double[] moves = AnswerComparator.distances(given, answers);
        double tolerance = judge.tolerance();
        long[] flipped = new long[Math.ceilDiv(errors.length, Long.SIZE)];
        long[] changed = new long[flipped.length];
        for (int test = 0; test < errors.length; test++) {
            boolean unanswered = Double.isNaN(errors[test]);
            if (Double.isNaN(newErrors[test]) != unanswered) {
                if (!unanswered) {
                    return new MutantImpact.NonViable();
                }
                moves[test] = Double.POSITIVE_INFINITY;
            }
            flipped[test / Long.SIZE] |=
                    ((newErrors[test] <= tolerance) != (errors[test] <= tolerance) ? 1L : 0) << test;
            changed[test / Long.SIZE] |= (moves[test] > tolerance ? 1L : 0) << test;
        }
        return new MutantImpact.Viable(BitSet.valueOf(flipped), BitSet.valueOf(changed), eased(newErrors));
    }

    /** In a regression, a failing test counts by the share of its way to passing that it has come, from -1 to 1. */
    private double eased(double[] newErrors) {
        double tolerance = judge.tolerance();
        boolean graded = judge.task() instanceof NetworkTask.Regression;
        double eased = 0;
        for (int test = failing.nextSetBit(0); test >= 0; test = failing.nextSetBit(test + 1)) {
            if (newErrors[test] <= tolerance) {
                eased++;
            } else if (graded && Double.isFinite(errors[test])) {
                eased += Math.max((errors[test] - newErrors[test]) / (errors[test] - tolerance), -1);
            }
        }
        return eased;
    }
}
