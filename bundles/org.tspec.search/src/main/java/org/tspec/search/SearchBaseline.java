package org.tspec.search;

import java.util.List;
import org.tspec.core.trace.Numbers;

/**
 * As many random programs as a search evaluated, and how the search compares with them.
 *
 * @param simulations their share of the job's
 * @param distances between the inputs of pairs of the tests that an archive keeps of them
 */
public record SearchBaseline(
        double meanFitness,
        long simulations,
        Comparison fitness,
        Comparison falsification,
        Comparison controlError,
        List<Double> distances,
        List<EvaluatedProgram> evaluated) {

    /**
     * The means of one measure, and the Mann-Whitney test of it.
     *
     * @param u the number of pairs in which the search's value is the larger; a tie counts half
     * @param p two-sided, by the normal approximation with corrections for ties and continuity
     * @param a12 Vargha and Delaney's effect size: u as a share of all pairs, so 0.5 is no effect
     */
    public record Comparison(double search, double random, double u, double p, double a12) {}

    String sentence() {
        return evaluated.size() + " random programs: mean fitness " + Numbers.brief(meanFitness)
                + (meanFitness > 0
                        ? ", the search's is " + Numbers.brief(fitness.search() / meanFitness) + " times that"
                        : "")
                + " (U = " + Numbers.exact(fitness.u()) + ", p "
                + (fitness.p() < 1e-300 ? "< 1e-300" : "= " + Numbers.brief(fitness.p())) + ", A12 = "
                + Numbers.brief(fitness.a12()) + ")";
    }
}
