package org.tspec.localize.scoring;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.tspec.localize.LocalizeDetails;

/**
 * The scores of Ghanbari et al., "Mutation-based Fault Localization of Deep Neural Networks" (ASE 2023), and the repair
 * score. A ratio with a denominator of 0 is 0.
 */
record SuspiciousnessScores(ExecutionMatrix matrix, boolean releasedMuse) {
    LocalizeDetails.Scores of(SuspectElement element) {
        List<ImpactCounts> own =
                element.mutants().stream().map(matrix.tallies()::get).toList();
        return new LocalizeDetails.Scores(
                highest(own, tally -> sbi(tally.flipped())),
                highest(own, tally -> ochiai(tally.flipped())),
                highest(own, tally -> sbi(tally.changed())),
                highest(own, tally -> ochiai(tally.changed())),
                muse(own, matrix.turned(element)),
                highest(own, this::repair));
    }

    private static double highest(List<ImpactCounts> tallies, ToDoubleFunction<ImpactCounts> score) {
        return tallies.stream()
                .filter(ImpactCounts::viable)
                .mapToDouble(score)
                .max()
                .orElse(0);
    }

    private static double sbi(TestCounts impacted) {
        return ratio(impacted.failing(), impacted.failing() + impacted.passing());
    }

    private double ochiai(TestCounts impacted) {
        return ratio(
                (double) impacted.failing(),
                Math.sqrt((double) (impacted.failing() + impacted.passing())
                        * matrix.split().failing()));
    }

    /** The released code has the second factor of the weight upside down, and adds up the sizes of the terms. */
    private double muse(List<ImpactCounts> own, TestCounts turned) {
        TestCounts all = matrix.split();
        double weight = ratio(turned.failing(), all.failing())
                * (releasedMuse ? ratio(turned.passing(), all.passing()) : ratio(all.passing(), turned.passing()));
        return own.stream()
                .map(ImpactCounts::flipped)
                .mapToDouble(flipped ->
                        ratio(flipped.failing(), all.failing()) - weight * ratio(flipped.passing(), all.passing()))
                .map(term -> releasedMuse ? Math.abs(term) : term)
                .average()
                .orElse(0);
    }

    /** 1 for a mutant with which every test passes, and below 0 for one that breaks more than it mends. */
    double repair(ImpactCounts tally) {
        return ratio(tally.eased() - tally.flipped().passing(), (double)
                matrix.split().failing());
    }

    private static double ratio(long part, long whole) {
        return ratio((double) part, (double) whole);
    }

    private static double ratio(double part, double whole) {
        return whole == 0 ? 0 : part / whole;
    }
}
