package org.tspec.localize.internal.mutation;

import java.util.BitSet;
import org.tspec.localize.NetworkTask;
import org.tspec.localize.internal.data.Judge;
import org.tspec.localize.internal.data.TestSet;
import org.tspec.localize.internal.network.Network;
import org.tspec.localize.internal.network.Pass;
import org.tspec.localize.internal.scoring.Row;

/** A block of tests that the original network has answered, on which any thread can try mutants. */
final class Trial {
    private final Judge judge;
    private final double[][] labels;
    private final Pass pass;
    private final double[][] answers;

    /** Of the original's answers from the labels. */
    private final double[] errors;

    private final BitSet failing;

    Trial(Network network, Judge judge, TestSet.Block block) {
        this.judge = judge;
        labels = block.labels();
        pass = new Pass(network, block.inputs());
        float[][] given = judge.answers(pass.output());
        answers = Judge.doubles(given);
        errors = Judge.distances(given, labels);
        failing = judge.failing(errors);
    }

    int tests() {
        return errors.length;
    }

    BitSet failing() {
        return failing;
    }

    /** The mutant must fit. It is not viable if it answers NaN where the original does not. */
    Row run(Mutant mutant) {
        float[][] given = judge.answers(pass.outputReplacing(
                mutant.layer(), mutant.change().replacement().get()));
        double[] newErrors = Judge.distances(given, labels);
        double[] moves = Judge.distances(given, answers);
        double tolerance = judge.tolerance();
        long[] flipped = new long[Math.ceilDiv(errors.length, Long.SIZE)];
        long[] changed = new long[flipped.length];
        for (int test = 0; test < errors.length; test++) {
            boolean unanswered = Double.isNaN(errors[test]);
            if (Double.isNaN(newErrors[test]) != unanswered) {
                if (!unanswered) {
                    return new Row.NonViable();
                }
                moves[test] = Double.POSITIVE_INFINITY;
            }
            flipped[test / Long.SIZE] |=
                    ((newErrors[test] <= tolerance) != (errors[test] <= tolerance) ? 1L : 0) << test;
            changed[test / Long.SIZE] |= (moves[test] > tolerance ? 1L : 0) << test;
        }
        return new Row.Viable(BitSet.valueOf(flipped), BitSet.valueOf(changed), eased(newErrors));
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
