package org.tspec.localize.internal.system;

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
import org.tspec.core.result.LocalizeDetails;
import org.tspec.localize.Part;
import org.tspec.localize.Scoring;
import org.tspec.localize.internal.scoring.Counts;
import org.tspec.localize.internal.scoring.Element;
import org.tspec.localize.internal.scoring.ExecutionMatrix;
import org.tspec.localize.internal.scoring.Row;
import org.tspec.localize.internal.scoring.Suspicion;

/** The mutants that have been run, and the rankings that follow from them. */
public final class Assessment {
    /** So many of the first ranks get a trace as their evidence. */
    private static final int SHOWN = 10;

    private final Suite suite;
    private final Scoring scoring;
    private final List<Suite.Result> results = new ArrayList<>();

    public Assessment(Suite suite, Scoring scoring) {
        this.suite = suite;
        this.scoring = scoring;
    }

    public void run(List<Mutant> mutants) {
        results.addAll(suite.run(mutants));
    }

    List<Suite.Result> results() {
        return results;
    }

    /** The tests that a mutant mends less those that it breaks. */
    double gain(Suite.Result result) {
        return suite.row(result) instanceof Row.Viable row
                ? row.eased() - Counts.of(row.flipped(), suite.failing()).passing()
                : Double.NEGATIVE_INFINITY;
    }

    public Findings conclude(List<Part> parts, List<String> notes, TraceStore traces) {
        Map<String, List<Integer>> byPart = rowsBy(Part::name);
        List<Element> elements = parts.stream()
                .filter(part -> byPart.containsKey(part.name()))
                .map(part -> new Element(
                        part.name(),
                        part instanceof Part.Parameter ? "parameter" : "connection",
                        null,
                        byPart.getOrDefault(part.name(), List.of())))
                .toList();
        List<Element> fmus = rowsBy(Part::fmu).entrySet().stream()
                .map(fmu -> new Element(fmu.getKey(), "fmu", null, fmu.getValue()))
                .toList();
        var matrix = new ExecutionMatrix(
                results.size(), Stream.concat(elements.stream(), fmus.stream()).toList());
        matrix.add(
                suite.tests(), suite.failing(), results.stream().map(suite::row).toList());
        var suspicion = new Suspicion(matrix, scoring, this::label);
        Map<String, Element> byName = elements.stream().collect(Collectors.toMap(Element::name, element -> element));
        var ranking = new ArrayList<>(suspicion.rank(elements));
        for (int place = 0; place < Math.min(SHOWN, ranking.size()); place++) {
            LocalizeDetails.Suspect suspect = ranking.get(place);
            String file = "suspect-" + (place + 1);
            ranking.set(
                    place,
                    suspicion
                            .best(Objects.requireNonNull(byName.get(suspect.name())))
                            .flatMap(best -> Exhibit.of(suite, results.get(best), trace -> traces.save(file, trace)))
                            .map(suspect::with)
                            .orElse(suspect));
        }
        return suspicion.conclude(
                ranking, null, suspicion.rank(fmus), notes, suite.rig().simulations());
    }

    private Map<String, List<Integer>> rowsBy(Function<Part, String> key) {
        return IntStream.range(0, results.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        row -> key.apply(results.get(row).mutant().part()), LinkedHashMap::new, Collectors.toList()));
    }

    private Suspicion.Label label(int row) {
        Mutant mutant = results.get(row).mutant();
        return new Suspicion.Label(mutant.part().name(), mutant.describe(suite.valuesOf(mutant.part())));
    }
}
