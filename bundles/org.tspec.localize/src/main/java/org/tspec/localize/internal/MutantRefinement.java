package org.tspec.localize.internal;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.trace.Numbers;
import org.tspec.localize.SystemElement;

/**
 * Looks for the best amount of the most promising changes. A wrong gain is seldom wrong by a round factor, and only near
 * the right value does every test pass.
 */
final class MutantRefinement {
    private static final int MAX_ELEMENTS = 8;
    private static final int ROUNDS = 3;

    /** How much further than the furthest amount so far the next one lies. */
    private static final double EXTRAPOLATION = 2.5;

    private MutantRefinement() {}

    static void refine(MutationAnalysis analysis, TestSuite suite) {
        for (int round = 0; round < ROUNDS; round++) {
            Map<SystemElement, List<TestSuite.MutantRun>> byElement = analysis.runs().stream()
                    .collect(Collectors.groupingBy(
                            run -> run.mutant().element(), LinkedHashMap::new, Collectors.toList()));
            Comparator<TestSuite.MutantRun> bestFirst =
                    Comparator.comparingDouble(run -> -analysis.netImprovement(run));
            analysis.run(byElement.values().stream()
                    .flatMap(runs -> runs.stream().filter(run -> isContinuous(run.mutant())).min(bestFirst).stream())
                    .filter(best -> analysis.netImprovement(best) > 0)
                    .sorted(bestFirst)
                    .limit(MAX_ELEMENTS)
                    .flatMap(best -> around(
                            best.mutant(), byElement.getOrDefault(best.mutant().element(), List.of())))
                    .filter(suite::admits)
                    .toList());
        }
    }

    private static boolean isContinuous(SystemMutant mutant) {
        return mutant.element().domain() == SystemElement.Domain.REAL
                && switch (mutant.kind()) {
                    case SCALE, SHIFT, SET -> mutant.amount() != 0;
                    case NEGATE, DELAY, RESTORE -> false;
                };
    }

    /** The amounts between the best one and its neighbours of the same sign, on a scale of ratios. */
    private static Stream<SystemMutant> around(SystemMutant best, List<TestSuite.MutantRun> tried) {
        double sign = Math.signum(best.amount());
        double size = Math.abs(best.amount());
        NavigableSet<Double> sizes = tried.stream()
                .map(TestSuite.MutantRun::mutant)
                .filter(mutant -> mutant.kind() == best.kind() && mutant.amount() * sign > 0)
                .map(mutant -> Math.abs(mutant.amount()))
                .collect(Collectors.toCollection(TreeSet::new));
        if (best.kind() == SystemMutant.Kind.SCALE && sign > 0) {
            sizes.add(1.0);
        }
        return Stream.of(
                        Optional.ofNullable(sizes.lower(size))
                                .map(lower -> Math.sqrt(lower * size))
                                .orElse(size / EXTRAPOLATION),
                        Optional.ofNullable(sizes.higher(size))
                                .map(higher -> Math.sqrt(higher * size))
                                .orElse(size * EXTRAPOLATION))
                .map(next -> Numbers.rounded(next, 3))
                .filter(next -> !sizes.contains(next))
                .map(next -> new SystemMutant(best.element(), best.kind(), sign * next));
    }
}
