package org.tspec.localize.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.core.job.TraceStore;
import org.tspec.core.result.Findings;
import org.tspec.localize.LocalizeDetails;
import org.tspec.localize.Scoring;
import org.tspec.localize.SystemElement;
import org.tspec.localize.scoring.ExecutionMatrix;
import org.tspec.localize.scoring.MutantImpact;
import org.tspec.localize.scoring.SuspectElement;
import org.tspec.localize.scoring.SuspiciousnessRanking;
import org.tspec.localize.scoring.TestCounts;

/** The mutants that have been run, and the rankings that follow from them. */
final class MutationAnalysis {
    /** So many of the first ranks get a trace as their evidence. */
    private static final int RANKS_WITH_EVIDENCE = 10;

    private final TestSuite suite;
    private final Scoring scoring;
    private final List<TestSuite.MutantRun> runs = new ArrayList<>();

    MutationAnalysis(TestSuite suite, Scoring scoring) {
        this.suite = suite;
        this.scoring = scoring;
    }

    void run(List<SystemMutant> mutants) {
        runs.addAll(suite.run(mutants));
    }

    List<TestSuite.MutantRun> runs() {
        return runs;
    }

    /** The tests that a mutant fixes less those that it breaks. */
    double netImprovement(TestSuite.MutantRun run) {
        return suite.impact(run) instanceof MutantImpact.Viable impact
                ? impact.improvement()
                        - TestCounts.of(impact.flipped(), suite.failing()).passing()
                : Double.NEGATIVE_INFINITY;
    }

    Findings conclude(List<SystemElement> elements, List<String> notes, TraceStore traces) {
        Map<String, List<Integer>> byElement = mutantsBy(SystemElement::name);
        List<SuspectElement> suspects = elements.stream()
                .filter(element -> byElement.containsKey(element.name()))
                .map(element -> new SuspectElement(
                        element.name(),
                        element instanceof SystemElement.Parameter ? "parameter" : "connection",
                        null,
                        byElement.getOrDefault(element.name(), List.of())))
                .toList();
        List<SuspectElement> fmus = mutantsBy(SystemElement::fmu).entrySet().stream()
                .map(fmu -> new SuspectElement(fmu.getKey(), "fmu", null, fmu.getValue()))
                .toList();
        var matrix = new ExecutionMatrix(
                runs.size(), Stream.concat(suspects.stream(), fmus.stream()).toList());
        matrix.add(
                suite.tests(), suite.failing(), runs.stream().map(suite::impact).toList());
        var ranker = new SuspiciousnessRanking(matrix, scoring, this::label, Map.of());
        Map<String, SuspectElement> byName =
                suspects.stream().collect(Collectors.toMap(SuspectElement::name, element -> element));
        var ranking = new ArrayList<>(ranker.rank(suspects));
        for (int place = 0; place < Math.min(RANKS_WITH_EVIDENCE, ranking.size()); place++) {
            LocalizeDetails.Suspect suspect = ranking.get(place);
            String file = "suspect-" + (place + 1);
            ranking.set(
                    place,
                    ranker.best(Objects.requireNonNull(byName.get(suspect.name())))
                            .flatMap(
                                    best -> MutantEvidence.of(suite, runs.get(best), trace -> traces.save(file, trace)))
                            .map(suspect::withEvidence)
                            .orElse(suspect));
        }
        return ranker.conclude(
                ranking, null, ranker.rank(fmus), notes, suite.batches().simulations());
    }

    private Map<String, List<Integer>> mutantsBy(Function<SystemElement, String> key) {
        return IntStream.range(0, runs.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        mutantIndex -> key.apply(runs.get(mutantIndex).mutant().element()),
                        LinkedHashMap::new,
                        Collectors.toList()));
    }

    private SuspiciousnessRanking.Label label(int mutantIndex) {
        SystemMutant mutant = runs.get(mutantIndex).mutant();
        return new SuspiciousnessRanking.Label(
                mutant.element().name(), mutant.describe(suite.valuesOf(mutant.element())));
    }
}
