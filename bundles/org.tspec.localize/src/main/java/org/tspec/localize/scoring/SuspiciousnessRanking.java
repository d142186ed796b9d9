package org.tspec.localize.scoring;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.localize.LocalizeDetails;
import org.tspec.localize.ScoreFormula;
import org.tspec.localize.Scoring;

/** Ranks the elements of a filled matrix, and words the conclusion. */
public final class SuspiciousnessRanking {
    /** Scores are compared at this resolution, so that a rounding error breaks no tie. */
    private static final double RESOLUTION = 1e-12;

    private static final int REPAIRS = 10;

    private final ExecutionMatrix matrix;
    private final Scoring scoring;
    private final IntFunction<Label> labels;
    private final Map<SuspectElement, ProbeScores> probes;
    private final SuspiciousnessScores formulas;

    /** A mutant in words: its smallest element, and what it does to that. */
    public record Label(String element, String change) {}

    /** Shows what the best mutant of the element at a place, from 1, does. */
    public interface EvidenceSource {
        LocalizeDetails.@Nullable Evidence of(int place, int mutant);
    }

    private record Scored(SuspectElement element, LocalizeDetails.Scores scores) {}

    /** {@code labels} names the mutant of a row. Only a network's layers have {@code probes}, for the blame score. */
    public SuspiciousnessRanking(
            ExecutionMatrix matrix,
            Scoring scoring,
            IntFunction<Label> labels,
            Map<SuspectElement, ProbeScores> probes) {
        this.probes = probes;
        this.matrix = matrix;
        this.scoring = scoring;
        this.labels = labels;
        formulas = new SuspiciousnessScores(matrix, scoring.releasedMuse());
    }

    /** The most suspicious first, and ties in their given order. Empty unless the formula {@link #canRank}. */
    public List<LocalizeDetails.Suspect> rank(List<SuspectElement> elements) {
        return rank(elements, (_, _) -> null);
    }

    public List<LocalizeDetails.Suspect> rank(List<SuspectElement> elements, EvidenceSource evidence) {
        if (!canRank(scoring.formula())) {
            return List.of();
        }
        Comparator<Scored> order = descending(scoring.formula())
                .thenComparing(descending(scoring.breakTies() ? ScoreFormula.REPAIR : scoring.formula()));
        List<Scored> sorted = elements.stream()
                .map(element -> new Scored(element, scores(element)))
                .sorted(order)
                .toList();
        var ranking = new ArrayList<LocalizeDetails.Suspect>();
        for (Scored next : sorted) {
            boolean tied = !ranking.isEmpty() && order.compare(sorted.get(ranking.size() - 1), next) == 0;
            SuspectElement element = next.element();
            Optional<Integer> best = byRepair(element.mutants().stream()).findFirst();
            ranking.add(new LocalizeDetails.Suspect(
                    element.name(),
                    element.kind(),
                    element.index(),
                    tied ? ranking.getLast().rank() : ranking.size() + 1,
                    next.scores(),
                    element.mutants().size(),
                    best.map(this::repair).orElse(null),
                    best.map(mutant -> evidence.of(ranking.size() + 1, mutant)).orElse(null),
                    null,
                    null));
        }
        return ranking;
    }

    private LocalizeDetails.Scores scores(SuspectElement element) {
        ProbeScores probe = probes.get(element);
        return probe == null
                ? formulas.of(element)
                : formulas.of(element).withProbes(probe.retune(), probe.blur(), probe.rule());
    }

    private static Comparator<Scored> descending(ScoreFormula formula) {
        return Comparator.comparingLong(scored -> -Math.round(scored.scores().by(formula.label()) / RESOLUTION));
    }

    /** The viable ones, the highest repair score first. */
    private Stream<Integer> byRepair(Stream<Integer> mutants) {
        List<ImpactCounts> impacts = matrix.impacts();
        return mutants.filter(mutant -> impacts.get(mutant).viable())
                .sorted(Comparator.comparingDouble(mutant -> -formulas.repair(impacts.get(mutant))));
    }

    private LocalizeDetails.Repair repair(int mutant) {
        ImpactCounts counts = matrix.impacts().get(mutant);
        TestCounts flipped = counts.flipped();
        Label label = labels.apply(mutant);
        return new LocalizeDetails.Repair(
                label.element(), label.change(), flipped.failing(), flipped.passing(), formulas.repair(counts));
    }

    /** Whether any mutant does to a failing test what the formula counts. */
    private boolean canRank(ScoreFormula formula) {
        if (formula == ScoreFormula.BLAME && !probes.isEmpty()) {
            return probes.keySet().stream().anyMatch(layer -> scores(layer).by(formula.label()) > 0);
        }
        return matrix.impacts().stream().anyMatch(counts -> switch (formula) {
            case SBI1, OCHIAI1, MUSE -> counts.flipped().failing() > 0;
            case SBI2, OCHIAI2 -> counts.changed().failing() > 0;
            case REPAIR -> formulas.repair(counts) > RESOLUTION;
            case BLAME -> false;
        });
    }

    /**
     * The job's findings. It is completed unless tests fail and the mutants cannot tell why; then it is untested.
     *
     * @param ranking from {@link #rank}, as are {@code neurons} and {@code fmus}
     */
    public Findings conclude(
            List<LocalizeDetails.Suspect> ranking,
            @Nullable List<LocalizeDetails.Suspect> neurons,
            @Nullable List<LocalizeDetails.Suspect> fmus,
            List<String> notes,
            long simulations) {
        List<ImpactCounts> impacts = matrix.impacts();
        var details = new LocalizeDetails(
                scoring.formula().label(),
                matrix.totals().failing(),
                matrix.totals().passing(),
                impacts.size(),
                (int) impacts.stream().filter(counts -> !counts.viable()).count(),
                ranking,
                neurons,
                fmus,
                byRepair(IntStream.range(0, impacts.size()).boxed())
                        .limit(REPAIRS)
                        .map(this::repair)
                        .filter(repair -> repair.score() > 0)
                        .toList(),
                notes,
                null,
                List.of());
        if (details.failing() == 0) {
            return new Findings(
                    Verdict.COMPLETED, "no test fails, so there is nothing to localize", simulations, details);
        }
        return ranking.isEmpty()
                ? new Findings(Verdict.UNTESTED, whyUnranked(), simulations, details)
                : new Findings(Verdict.COMPLETED, headline(ranking), simulations, details);
    }

    private String whyUnranked() {
        String others = otherFormulas();
        if (others.isEmpty()) {
            return "no mutant changes a failing test, so nothing is ranked";
        }
        return "no mutant fixes "
                + (canRank(ScoreFormula.SBI1) ? "more tests than it breaks" : "a failing test") + ", so "
                + scoring.formula().label() + " ranks nothing; try the formula " + others;
    }

    /** Those that can rank. */
    private String otherFormulas() {
        return Stream.of(ScoreFormula.values())
                .filter(formula -> formula != scoring.formula() && canRank(formula))
                .map(ScoreFormula::label)
                .collect(Collectors.joining(" or "));
    }

    private String headline(List<LocalizeDetails.Suspect> ranking) {
        long first = ranking.stream().filter(suspect -> suspect.rank() == 1).count();
        if (first < ranking.size()
                && ranking.getFirst().scores().by(scoring.formula().label()) <= RESOLUTION) {
            // MUSE puts an element whose mutants do nothing above one whose mutants fix some tests and break others.
            return "no element scores above 0, so " + scoring.formula().label()
                    + " points to none and its order means little; try the formula " + otherFormulas();
        }
        if (first == 1) {
            return "the most suspicious is " + ranking.getFirst().name();
        }
        return first == ranking.size()
                ? "all " + first + " elements tie, so " + scoring.formula().label() + " cannot tell them apart"
                : first + " elements tie as the most suspicious";
    }
}
