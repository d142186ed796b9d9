package org.tspec.search.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tspec.search.SearchDetails;
import org.tspec.search.SearchFinding;
import org.tspec.search.SearchRepeats;

/** What a search has gathered so far. It can be written up at any moment. */
final class SearchState {
    private final ProbedSettings tuning;
    private final Archive archive;
    private final List<SearchDetails.Evaluated> evaluated = new ArrayList<>();
    private final List<Seed> seeds = new ArrayList<>();
    private final List<SearchFinding> findings = new ArrayList<>();
    private List<SearchDetails.Generation> generations = List.of();
    private Candidate.@Nullable Measured largest;

    private record Seed(long seed, double meanFitness, double falsification, double controlError, double largest) {}

    SearchState(ProbedSettings tuning) {
        this.tuning = tuning;
        archive = new Archive(tuning.settings(), false);
    }

    /** Sees a test within the error threshold. */
    void see(Candidate.Measured test) {
        if (largest == null || test.falsification() > largest.falsification()) {
            largest = test;
        }
    }

    /** Takes in the search of one seed, finished or not. */
    void add(Evolution evolution) {
        List<Candidate.Measured> archived = evolution.archive().members();
        archived.forEach(archive::offer);
        evaluated.addAll(evolution.evaluated());
        if (seeds.isEmpty()) {
            generations = List.copyOf(evolution.generations());
        }
        seeds.add(new Seed(
                evolution.seed(),
                SearchStatistics.mean(evolution.evaluated(), SearchDetails.Evaluated::fitness),
                SearchStatistics.mean(archived, Candidate.Measured::falsification),
                SearchStatistics.mean(archived, Candidate.Measured::controlError),
                subtle(evolution.evaluated()).stream()
                        .mapToDouble(SearchDetails.Evaluated::falsification)
                        .max()
                        .orElse(0)));
    }

    void add(SearchFinding finding) {
        findings.add(finding);
    }

    private List<SearchDetails.Evaluated> subtle(List<SearchDetails.Evaluated> tests) {
        return tests.stream()
                .filter(test -> !tuning.exceedsThreshold(test.controlError()))
                .toList();
    }

    Archive archive() {
        return archive;
    }

    /** The archived tests whose traces are at hand. Only a resumed search that is interrupted at once lacks some. */
    List<Candidate.Measured> shown() {
        return archive.members().stream()
                .filter(test -> test.traces().isPresent())
                .toList();
    }

    /** The test with the largest falsification within the error threshold. */
    Optional<Candidate.Measured> largest() {
        return Optional.ofNullable(largest);
    }

    List<SearchDetails.Evaluated> evaluated() {
        return List.copyOf(evaluated);
    }

    List<SearchDetails.Generation> generations() {
        return generations;
    }

    List<SearchFinding> findings() {
        return List.copyOf(findings);
    }

    Optional<Double> rSquared() {
        return SearchStatistics.rSquared(subtle(evaluated));
    }

    Optional<SearchRepeats> repeats() {
        return seeds.size() < 2
                ? Optional.empty()
                : Optional.of(new SearchRepeats(
                        seeds.stream().map(Seed::seed).toList(),
                        spread(Seed::meanFitness),
                        spread(Seed::falsification),
                        spread(Seed::controlError),
                        spread(Seed::largest)));
    }

    private SearchRepeats.Spread spread(Function<Seed, Double> measure) {
        return SearchRepeats.Spread.of(seeds.stream().map(measure).toList());
    }
}
