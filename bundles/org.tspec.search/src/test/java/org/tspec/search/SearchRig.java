package org.tspec.search;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.Journal;
import org.tspec.core.job.TraceStore;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.Interval;
import org.tspec.core.trace.Trace;
import org.tspec.expression.ArithmeticOperator;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Expr;
import org.tspec.expression.monitor.Requirement;

/** A small default search on a {@link Plant}, whose settings a test changes as it needs. */
abstract class SearchRig {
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

    static final SearchConfiguration.Given NOTHING = new SearchConfiguration.Given(
            OptionalLong.empty(),
            Map.of(),
            OptionalDouble.empty(),
            OptionalDouble.empty(),
            OptionalDouble.empty(),
            OptionalDouble.empty());

    SearchConfiguration.Given given = given(2, 5);
    SearchConfiguration.Method method = new SearchConfiguration.Method(false, true, true, true);
    SearchConfiguration.Limits limits = new SearchConfiguration.Limits(OptionalLong.empty(), OptionalLong.empty(), 0);
    SearchConfiguration.Study study = new SearchConfiguration.Study(false, 1, 5);
    int generations = 6;
    long seed = 1;
    List<MetamorphicRelation> relations = RELATIONS;
    List<SearchConfiguration.Shape> patterns = List.of();
    List<Requirement> requirements = List.of();
    final Map<String, List<String>> notes = new HashMap<>();
    final Map<String, Trace> saved = new TreeMap<>();

    static MetamorphicRelation relation(
            String name, List<String> operands, List<MetamorphicRelation.Evolved> numbers, Expr clause) {
        return new MetamorphicRelation(name, operands, numbers, Map.of("y", clause), Map.of("y", clause));
    }

    static Expr apply(ArithmeticOperator operator, Expr left, Expr right) {
        return new Expr.Arithmetic(operator, left, right, false);
    }

    static SearchConfiguration.Given given(double amplitude, double threshold) {
        return SearchConfiguration.Given.all(
                new SearchSettings(0, 5 * Plant.STEP, Map.of("y", amplitude), threshold, 0.5, 2, 0.2, null));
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
        var plan = new SearchConfiguration(
                200 * Plant.STEP,
                given,
                new SearchSettings.Evolution(10, 16, generations, 0.35, 0.35),
                method,
                limits,
                study,
                patterns);
        TraceStore store = (name, trace) -> {
            saved.put(name, trace);
            return name;
        };
        return new SearchJob("s", plant, relations, plan, requirements)
                .run(new JobContext(seed, 2, (_, _, _) -> {}, store, journal, plant::simulations));
    }

    SearchDetails details(UnaryOperator<double[]> response) {
        return (SearchDetails) search(response).details();
    }
}
