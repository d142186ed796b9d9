package org.tspec.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.tspec.core.trace.Numbers;
import org.tspec.search.SearchRepeats;
import tools.jackson.databind.JsonNode;

/**
 * Measures the quality of the search, and prints the tables of docs/evaluation/search.md. The arguments are the
 * checkout, the folder that keeps the runs, and patterns for the runs to make, in their order.
 */
public final class SearchStudy {
    private static final int POPULATION = 50;

    private final SearchRuns runs;

    private SearchStudy(SearchRuns runs) {
        this.runs = runs;
    }

    public static void main(String[] arguments) throws IOException {
        var runs = new SearchRuns(Path.of(arguments[0]), Path.of(arguments[1]));
        for (String pattern : List.of(arguments).subList(2, arguments.length)) {
            runs.complete(pattern);
        }
        var study = new SearchStudy(runs);
        table(
                "Subject | Algorithm | Seeds | Mean fitness | Against random | Paper's ratio | Archive: falsification | Paper's | Archive: control error | Paper's | R² | Paper's",
                study::againstRandom);
        table(
                "Subject | Algorithm | Seeds | Archive fitness | Seeds that reach the paper's | Median share of its simulations | Largest share",
                study::economy);
        table(
                "Subject | Given | Seeds | Largest falsification | Tuned | Share | Lowest share of a seed",
                study::tuning);
        table(
                "Subject | Findings | Median relations before | Median relations after | Share with at most 3",
                study::shrinking);
        table(
                "Subject | Model | Seeds | Largest falsification | Range | Pairs of seeds with the flawed one higher | Seeds with an oscillation",
                study::telling);
    }

    private static void table(String heading, Function<SearchSubject, Stream<List<?>>> rows) {
        System.out.println("| " + heading + " |\n|---|" + "--:|".repeat(heading.split(" \\| ", -1).length - 1));
        for (SearchSubject subject : SearchSubject.ALL) {
            rows.apply(subject)
                    .forEach(row -> System.out.println(row.stream()
                            .map(cell -> cell instanceof Double value ? brief(value) : cell.toString())
                            .collect(Collectors.joining(" | ", "| " + subject.name() + " | ", " |"))));
        }
        System.out.println();
    }

    private static String brief(double value) {
        return Double.isFinite(value) ? Numbers.exact(Numbers.rounded(value, 3)) : Double.isNaN(value) ? "–" : "never";
    }

    private Stream<SearchVariant> measured(SearchSubject subject, SearchVariant... variants) {
        return Stream.of(variants)
                .filter(variant -> !runs.jobs(subject, variant).isEmpty());
    }

    private SearchRepeats.Spread spread(
            SearchSubject subject, SearchVariant variant, Function<JsonNode, Double> measure) {
        return SearchRepeats.Spread.of(
                runs.jobs(subject, variant).values().stream().map(measure).toList());
    }

    private static String text(SearchRepeats.Spread spread) {
        return spread.values().size() < 2
                ? brief(spread.mean())
                : brief(spread.mean()) + " ± " + Numbers.exact(Numbers.rounded(spread.deviation(), 2));
    }

    private static DoubleStream column(JsonNode job, String list, String field) {
        return job.path(list).valueStream().mapToDouble(item -> item.get(field).asDouble());
    }

    private static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? Double.NaN : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    private static double meanFitness(JsonNode job) {
        return job.get("meanFitness").asDouble();
    }

    /** An empty place counts as 0. */
    private static double archiveFitness(JsonNode job) {
        return column(job, "archive", "fitness").sum() / POPULATION;
    }

    private static Function<JsonNode, Double> archived(String field) {
        return job -> column(job, "archive", field).average().orElse(0);
    }

    private Stream<List<?>> againstRandom(SearchSubject subject) {
        double random = runs.jobs(subject, SearchVariant.RANDOM).values().stream()
                .flatMapToDouble(job -> column(job, "evaluated", "fitness"))
                .average()
                .orElse(Double.NaN);
        return measured(subject, SearchVariant.PAPER, SearchVariant.DEFAULT).map(variant -> {
            SearchRepeats.Spread fitness = spread(subject, variant, SearchStudy::meanFitness);
            return List.of(
                    variant.label(),
                    fitness.values().size(),
                    text(fitness),
                    fitness.mean() / random,
                    subject.ratio(),
                    text(spread(subject, variant, archived("falsification"))),
                    subject.falsification(),
                    text(spread(subject, variant, archived("controlError"))),
                    subject.controlError(),
                    variant == SearchVariant.PAPER
                            ? "–"
                            : spread(
                                            subject,
                                            variant,
                                            job -> job.get("rSquared").asDouble())
                                    .mean(),
                    subject.rSquared());
        });
    }

    /** Each seed is held against the paper's algorithm with the same seed. */
    private Stream<List<?>> economy(SearchSubject subject) {
        Map<Integer, JsonNode> paper = runs.jobs(subject, SearchVariant.PAPER);
        return measured(
                        subject,
                        SearchVariant.PAPER,
                        SearchVariant.REUSE,
                        SearchVariant.SKIP,
                        SearchVariant.BREEDING,
                        SearchVariant.DEFAULT)
                .map(variant -> {
                    double[] shares = runs.jobs(subject, variant).entrySet().stream()
                            .filter(run -> variant != SearchVariant.PAPER && paper.containsKey(run.getKey()))
                            .mapToDouble(run ->
                                    shareToReach(run.getValue(), Objects.requireNonNull(paper.get(run.getKey()))))
                            .toArray();
                    return List.of(
                            variant.label(),
                            runs.jobs(subject, variant).size(),
                            text(spread(subject, variant, SearchStudy::archiveFitness)),
                            shares.length == 0
                                    ? "–"
                                    : Arrays.stream(shares)
                                                    .filter(Double::isFinite)
                                                    .count() + " of " + shares.length,
                            median(Arrays.stream(shares)),
                            Arrays.stream(shares).max().orElse(Double.NaN));
                });
    }

    private static double shareToReach(JsonNode job, JsonNode paper) {
        double goal = archiveFitness(paper);
        return job.get("generations")
                        .valueStream()
                        .filter(generation -> generation.get("archiveFitness").asDouble() >= goal * (1 - 1e-12))
                        .mapToDouble(generation -> generation.get("simulations").asDouble())
                        .findFirst()
                        .orElse(Double.POSITIVE_INFINITY)
                / column(paper, "generations", "simulations").max().orElseThrow();
    }

    /** The largest falsification within the paper's error threshold. */
    private static Function<JsonNode, Double> largest(SearchSubject subject) {
        return job -> job.get("evaluated")
                .valueStream()
                .filter(test -> test.get("controlError").asDouble(Double.NaN) <= subject.threshold())
                .mapToDouble(test -> test.get("falsification").asDouble())
                .max()
                .orElse(0);
    }

    private Stream<List<?>> tuning(SearchSubject subject) {
        Function<JsonNode, Double> largest = largest(subject);
        SearchRepeats.Spread tuned = spread(subject, SearchVariant.DEFAULT, largest);
        return measured(subject, SearchVariant.UNTUNED, SearchVariant.BARE).map(variant -> {
            SearchRepeats.Spread untuned = spread(subject, variant, largest);
            return List.of(
                    variant == SearchVariant.BARE ? "duration" : "duration, errorThreshold",
                    untuned.values().size(),
                    text(untuned),
                    text(tuned),
                    untuned.mean() / tuned.mean(),
                    Collections.min(untuned.values()) / tuned.mean());
        });
    }

    private Stream<List<?>> shrinking(SearchSubject subject) {
        Function<String, DoubleStream> all = field -> runs.jobs(subject, SearchVariant.DEFAULT).values().stream()
                .flatMapToDouble(job -> column(job, "findings", field));
        return measured(subject, SearchVariant.DEFAULT)
                .map(_ -> List.of(
                        all.apply("relations").count(),
                        median(all.apply("relationsBefore")),
                        median(all.apply("relations")),
                        all.apply("relations")
                                .map(count -> count <= 3 ? 1 : 0)
                                .average()
                                .orElse(Double.NaN)));
    }

    private Stream<List<?>> telling(SearchSubject subject) {
        List<Double> flawed =
                spread(subject, SearchVariant.DEFAULT, largest(subject)).values();
        return measured(subject, SearchVariant.FIXED)
                .flatMap(fixed -> measured(subject, SearchVariant.DEFAULT, fixed))
                .map(variant -> {
                    SearchRepeats.Spread spread = spread(subject, variant, largest(subject));
                    long higher = flawed.stream()
                            .flatMap(one -> spread.values().stream().filter(other -> one > other))
                            .count();
                    return List.of(
                            variant == SearchVariant.FIXED
                                    ? subject.fix().toString().replaceAll("[{}]", "`")
                                    : "flawed",
                            spread.values().size(),
                            text(spread),
                            brief(Collections.min(spread.values())) + " to " + brief(Collections.max(spread.values())),
                            variant == SearchVariant.FIXED
                                    ? higher + " of "
                                            + flawed.size() * spread.values().size()
                                    : "–",
                            runs.jobs(subject, variant).values().stream()
                                    .filter(job -> job.get("findings")
                                            .valueStream()
                                            .anyMatch(finding -> finding.get("name")
                                                    .asString()
                                                    .endsWith("oscillates")))
                                    .count());
                });
    }
}
