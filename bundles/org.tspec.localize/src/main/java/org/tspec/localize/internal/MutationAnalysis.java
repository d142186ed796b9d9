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
public final class MutationAnalysis {
    /** So many of the first ranks get a trace as their evidence. */
    private static final int SHOWN = 10;

    private final TestSuite suite;
    private final Scoring scoring;
    private final List<TestSuite.Result> results = new ArrayList<>();

    public MutationAnalysis(TestSuite suite, Scoring scoring) {
        this.suite = suite;
        this.scoring = scoring;
    }

    public void run(List<SystemMutant> mutants) {
        results.addAll(suite.run(mutants));
    }

    List<TestSuite.Result> results() {
        return results;
    }

    /** The tests that a mutant mends less those that it breaks. */
    double gain(TestSuite.Result result) {
        return suite.row(result) instanceof MutantImpact.Viable row
                ? row.eased() - TestCounts.of(row.flipped(), suite.failing()).passing()
                : Double.NEGATIVE_INFINITY;
    }

    public Findings conclude(List<SystemElement> parts, List<String> notes, TraceStore traces) {
        Map<String, List<Integer>> byPart = rowsBy(SystemElement::name);
        List<SuspectElement> elements = parts.stream()
                .filter(part -> byPart.containsKey(part.name()))
                .map(part -> new SuspectElement(
                        part.name(),
                        part instanceof SystemElement.Parameter ? "parameter" : "connection",
                        null,
                        byPart.getOrDefault(part.name(), List.of())))
                .toList();
        List<SuspectElement> fmus = rowsBy(SystemElement::fmu).entrySet().stream()
                .map(fmu -> new SuspectElement(fmu.getKey(), "fmu", null, fmu.getValue()))
                .toList();
        var matrix = new ExecutionMatrix(
                results.size(), Stream.concat(elements.stream(), fmus.stream()).toList());
        matrix.add(
                suite.tests(), suite.failing(), results.stream().map(suite::row).toList());
        var suspicion = new SuspiciousnessRanking(matrix, scoring, this::label);
        Map<String, SuspectElement> byName =
                elements.stream().collect(Collectors.toMap(SuspectElement::name, element -> element));
        var ranking = new ArrayList<>(suspicion.rank(elements));
        for (int place = 0; place < Math.min(SHOWN, ranking.size()); place++) {
            LocalizeDetails.Suspect suspect = ranking.get(place);
            String file = "suspect-" + (place + 1);
            ranking.set(
                    place,
                    suspicion
                            .best(Objects.requireNonNull(byName.get(suspect.name())))
                            .flatMap(best ->
                                    MutantEvidence.of(suite, results.get(best), trace -> traces.save(file, trace)))
                            .map(suspect::with)
                            .orElse(suspect));
        }
        return suspicion.conclude(
                ranking, null, suspicion.rank(fmus), notes, suite.rig().simulations());
    }

    private Map<String, List<Integer>> rowsBy(Function<SystemElement, String> key) {
        return IntStream.range(0, results.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        row -> key.apply(results.get(row).mutant().part()), LinkedHashMap::new, Collectors.toList()));
    }

    private SuspiciousnessRanking.Label label(int row) {
        SystemMutant mutant = results.get(row).mutant();
        return new SuspiciousnessRanking.Label(mutant.part().name(), mutant.describe(suite.valuesOf(mutant.part())));
    }
}
