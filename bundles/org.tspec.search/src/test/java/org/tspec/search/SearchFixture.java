package org.tspec.search;

import static org.tspec.search.SearchOptions.ERROR_THRESHOLD;
import static org.tspec.search.SearchOptions.GENERATIONS;
import static org.tspec.search.SearchOptions.OFFSPRING;
import static org.tspec.search.SearchOptions.PENALTY_BASE;
import static org.tspec.search.SearchOptions.PENALTY_RATE;
import static org.tspec.search.SearchOptions.POPULATION;
import static org.tspec.search.SearchOptions.SIMILARITY;
import static org.tspec.search.SearchOptions.WARMUP;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.Journal;
import org.tspec.core.job.TraceStore;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.Interval;
import org.tspec.core.trace.Trace;
import org.tspec.expression.ArithmeticOperator;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Expr;
import org.tspec.expression.monitor.Requirement;

/** A small default search on a {@link Plant}, whose settings a test changes as it needs. */
abstract class SearchFixture {
    static final Expr A = new Expr.Channel("a", "y");
    static final Expr K = new Expr.Signal("k");
    static final List<MetamorphicRelation> RELATIONS = List.of(
            relation(
                    "mean",
                    List.of("a", "b"),
                    List.of(),
                    apply(
                            ArithmeticOperator.DIVIDE,
                            apply(ArithmeticOperator.ADD, A, new Expr.Channel("b", "y")),
                            new Expr.Literal(2))),
            relation(
                    "scale",
                    List.of("a"),
                    List.of(new MetamorphicRelation.Evolved("k", new Interval(0, 1))),
                    apply(
                            ArithmeticOperator.MULTIPLY,
                            apply(ArithmeticOperator.MULTIPLY, K, new Expr.Headroom("a")),
                            A)));

    /** Linear up to 5 above the operating point, and without limit below it. */
    static final UnaryOperator<double[]> CEILING = Plant.map(u -> Math.min(u, 15));

    private final Map<String, Double> options = new HashMap<>();
    private Map<String, Double> amplitudes = Map.of();
    long seed = 1;
    List<MetamorphicRelation> relations = RELATIONS;
    List<SearchConfiguration.Shape> patterns = List.of();
    List<Requirement> requirements = List.of();
    final Map<String, List<String>> notes = new HashMap<>();
    final Map<String, Trace> saved = new TreeMap<>();

    @BeforeEach
    void configureASmallSearch() {
        give(2, 5);
        set(POPULATION, 10);
        set(OFFSPRING, 16);
        set(GENERATIONS, 6);
        set(SearchOptions.TRACES, 10);
    }

    static MetamorphicRelation relation(
            String name, List<String> operands, List<MetamorphicRelation.Evolved> numbers, Expr clause) {
        return new MetamorphicRelation(name, operands, numbers, Map.of("y", clause), Map.of("y", clause), false);
    }

    static Expr apply(ArithmeticOperator operator, Expr left, Expr right) {
        return new Expr.Arithmetic(operator, left, right, false);
    }

    void set(OptionDefinition option, double value) {
        options.put(option.key(), value);
    }

    /** Gives every setting that probe runs would otherwise derive. */
    void give(double amplitude, double threshold) {
        amplitudes = Map.of("y", amplitude);
        set(WARMUP, 0.5);
        set(ERROR_THRESHOLD, threshold);
        set(SIMILARITY, 0.5);
        set(PENALTY_BASE, 2);
        set(PENALTY_RATE, 0.2);
    }

    void deriveEverySetting() {
        amplitudes = Map.of();
        List.of(WARMUP, ERROR_THRESHOLD, SIMILARITY, PENALTY_BASE, PENALTY_RATE).forEach(this::unset);
    }

    void unset(OptionDefinition option) {
        options.remove(option.key());
    }

    static List<Requirement> below(double falsification) {
        return List.of(new Requirement(
                "linear",
                "",
                new Expr.Comparison(
                        ComparisonOperator.LESS, new Expr.Signal("falsification"), new Expr.Literal(falsification))));
    }

    Findings search(UnaryOperator<double[]> response) {
        notes.clear();
        return resume(new Plant(response, Integer.MAX_VALUE));
    }

    /** Each simulation takes a nanosecond. */
    Findings resume(Plant plant) {
        Map<String, List<String>> earlier = Map.copyOf(notes);
        var journal = new Journal() {
            @Override
            public Optional<List<String>> recall(String key) {
                return Optional.ofNullable(earlier.get(key));
            }

            @Override
            public void note(String key, List<String> values) {
                notes.put(key, values);
            }
        };
        saved.clear();
        var config = new SearchConfiguration(200 * Plant.STEP, Map.copyOf(options), amplitudes, patterns);
        TraceStore store = (name, trace) -> {
            saved.put(name, trace);
            return name;
        };
        return new SearchKind()
                .run(
                        new SearchPlan("s", null, relations, config, requirements, DeviationFilter.NONE),
                        _ -> plant,
                        new JobContext(seed, 2, (_, _, _) -> {}, store, journal, plant::simulations));
    }

    SearchDetails details(UnaryOperator<double[]> response) {
        return (SearchDetails) search(response).details();
    }
}
