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
        List<ImpactCounts> mutants =
                element.mutants().stream().map(matrix.impacts()::get).toList();
        return new LocalizeDetails.Scores(
                highest(mutants, counts -> sbi(counts.flipped())),
                highest(mutants, counts -> ochiai(counts.flipped())),
                highest(mutants, counts -> sbi(counts.changed())),
                highest(mutants, counts -> ochiai(counts.changed())),
                muse(mutants, matrix.flippedTests(element)),
                highest(mutants, this::repair),
                null,
                null,
                null,
                null);
    }

    private static double highest(List<ImpactCounts> impacts, ToDoubleFunction<ImpactCounts> score) {
        return impacts.stream()
                .filter(ImpactCounts::viable)
                .mapToDouble(score)
                .max()
                .orElse(0);
    }

    private static double sbi(TestCounts impacted) {
        return ratio(impacted.failing(), impacted.failing() + impacted.passing());
    }

    private double ochiai(TestCounts impacted) {
        double both = impacted.failing() + impacted.passing();
        return ratio(impacted.failing(), Math.sqrt(both * matrix.totals().failing()));
    }

    /** The released code has the second factor of the weight upside down, and adds up the sizes of the terms. */
    private double muse(List<ImpactCounts> mutants, TestCounts flippedTests) {
        TestCounts all = matrix.totals();
        double weight = ratio(flippedTests.failing(), all.failing())
                * (releasedMuse
                        ? ratio(flippedTests.passing(), all.passing())
                        : ratio(all.passing(), flippedTests.passing()));
        return mutants.stream()
                .map(ImpactCounts::flipped)
                .mapToDouble(flipped ->
                        ratio(flipped.failing(), all.failing()) - weight * ratio(flipped.passing(), all.passing()))
                .map(term -> releasedMuse ? Math.abs(term) : term)
                .average()
                .orElse(0);
    }

    /** 1 for a mutant with which every test passes, and below 0 for one that breaks more than it fixes. */
    double repair(ImpactCounts counts) {
        return ratio(
                counts.improvement() - counts.flipped().passing(),
                matrix.totals().failing());
    }

    private static double ratio(double part, double whole) {
        return whole == 0 ? 0 : part / whole;
    }
}
