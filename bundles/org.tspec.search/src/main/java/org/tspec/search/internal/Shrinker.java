package org.tspec.search.internal;

import static org.tspec.core.trace.SampleMath.peak;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;

/**
 * Makes a failing test as simple as it can while the failure stays: the same output departs in the same manner, by at
 * least half as much as at first, and is no trivial failure. Where each relation multiplies the miss, none can be
 * dropped by that rule, so a single one that fails clearly takes the place of them all.
 */
final class Shrinker {
    /** Candidates are tried so many at a time, whatever the number of workers. */
    private static final int BATCH = 6;

    /** The most candidates of one relation, and then of fewer relations in each round, that are simulated. */
    private static final int MOST_TRIES = 18;

    private static final int MOST_ROUNDS = 12;

    /** The most candidates whose inputs are computed in a round. */
    private static final int MOST_RANKED = 150;

    /** The amplitude is reduced in so many steps, and then in as many between the two that matter. */
    private static final int LEVELS = 6;

    /** The share of its own response by which a single relation must miss to fail clearly. */
    private static final double CLEAR_FAILURE = 0.25;

    /**
     * A shrunk test.
     *
     * @param tolerance a quarter of the first departure, rounded
     * @param onset the same program at the least amplitude at which it was seen to depart by more than that
     * @param reduced whether the budget allowed any lower amplitude to be tried
     */
    record Result(
            FailureKind kind,
            Candidate.Measured test,
            int relationsBefore,
            String relation,
            double tolerance,
            Candidate.Measured onset,
            boolean reduced) {}

    private final SearchContext context;
    private final OperatingPointSimulator simulator;
    private final FitnessEvaluator evaluator;
    private final FailureKind kind;
    private final Candidate.Measured original;
    private final Consumer<Candidate.Measured> listener;
    private final Set<Program> rejected = new HashSet<>();
    private double firstExtent;
    private Candidate.Measured current;
    private Candidate.@Nullable Measured clearFailure;

    Shrinker(
            SearchContext context,
            FitnessEvaluator evaluator,
            FailureKind kind,
            Candidate.Measured original,
            Consumer<Candidate.Measured> listener) {
        this.context = context;
        this.evaluator = evaluator;
        this.kind = kind;
        this.original = original;
        this.listener = listener;
        simulator = context.simulator();
        firstExtent = kind.extent(original);
        current = original;
    }

    Result shrink() {
        boolean fewer = true;
        for (int round = 0; round < MOST_ROUNDS && fewer && current.program().relations() > 1; round++) {
            Program program = current.program();
            fewer = (round == 0 && adoptFirst(likeliest(ShrinkCandidates.singleRelations(program, simulator), false)))
                    || adoptFirst(likeliest(ShrinkCandidates.hoists(program), true))
                    || adoptFirst(likeliest(ShrinkCandidates.hoists(program), false))
                    || adoptFirst(likeliest(ShrinkCandidates.singleRelations(program, simulator), false));
        }
        if (clearFailure != null && current.program().relations() > 1) {
            current = clearFailure;
            firstExtent = kind.extent(current);
        }
        if (simulator.channels().size() > 1) {
            for (OperatingPointSimulator.Channel channel : simulator.channels()) {
                adoptFirst(List.of(ShrinkCandidates.without(channel.name(), current.program())));
            }
        }
        startEarlier();
        double tolerance = Numbers.rounded(firstExtent / 4, 2);
        DoubleFunction<Program> attenuator = ShrinkCandidates.attenuator(current.program(), simulator);
        var seen = new TreeMap<Double, Candidate.Measured>(Map.of(1.0, current));
        current = reduceAmplitude(attenuator, seen, this::fails);
        Candidate.Measured onset = reduceAmplitude(attenuator, seen, test -> kind.extent(test) > tolerance);
        return new Result(
                kind, current, original.program().relations(), brokenRelation(), tolerance, onset, seen.size() > 1);
    }

    private boolean fails(Candidate.Measured test) {
        return kind.admits(test) && kind.extent(test) >= firstExtent / 2;
    }

    /** A test with a small input never fails clearly: it may show another failure, such as a dead band. */
    private boolean failsClearly(Candidate.Measured test) {
        double response = test.traces()
                .map(traces -> peak(context.deviation(traces.actual())[kind.channel()]))
                .orElse(0.0);
        return test.program().relations() == 1
                && kind.admits(test)
                && test.amplitude() >= original.amplitude() / 2
                && kind.extent(test) > Math.max(CLEAR_FAILURE * response, simulator.negligible());
    }

    /** Those of the programs that could be measured, in their order. */
    private List<Candidate.Measured> measure(List<Program> programs) {
        if (simulator.budget().isSpent()) {
            return List.of();
        }
        List<Candidate.Measured> tests = evaluator.evaluate(programs, List.of(current), _ -> true, listener).stream()
                .filter(Candidate.Measured.class::isInstance)
                .map(Candidate.Measured.class::cast)
                .toList();
        evaluator.restore(tests);
        return tests;
    }

    /** Tries candidates batch by batch, and goes on from the smallest of the first batch that has any that fail. */
    private boolean adoptFirst(List<Program> candidates) {
        for (List<Program> batch :
                candidates.stream().gather(Gatherers.windowFixed(BATCH)).toList()) {
            List<Candidate.Measured> tests = measure(batch);
            tests.stream().filter(test -> !fails(test)).forEach(test -> rejected.add(test.program()));
            if (clearFailure == null) {
                clearFailure =
                        tests.stream().filter(this::failsClearly).findFirst().orElse(null);
            }
            Optional<Candidate.Measured> smallest = tests.stream()
                    .filter(this::fails)
                    .min(Comparator.<Candidate.Measured>comparingInt(
                                    test -> test.program().relations())
                            .thenComparingDouble(test -> -kind.extent(test)));
            if (smallest.isPresent()) {
                current = smallest.get();
                return true;
            }
        }
        return false;
    }

    /**
     * The candidates worth a simulation: those that move about as far as the present test does, as only large moves
     * leave the design scope. The smallest come first if {@code smallestFirst}, or else those whose input is the nearest.
     */
    private List<Program> likeliest(Stream<Program> candidates, boolean smallestFirst) {
        record Ranked(Program program, double peak, double distance) {}
        double[][] input = current.input().columns();
        List<Program> all = candidates
                .distinct()
                .filter(program -> !rejected.contains(program))
                .sorted(Comparator.comparingInt(Program::relations))
                .toList();
        int stride = Math.max(1, Math.ceilDiv(all.size(), MOST_RANKED));
        double least = peak(input) / 2;
        List<Program> sample = IntStream.range(0, Math.ceilDiv(all.size(), stride))
                .mapToObj(index -> all.get(index * stride))
                .toList();
        return evaluator
                .runner()
                .mapInputs(
                        sample,
                        (program, other) -> new Ranked(
                                program, simulator.isInRange(other) ? peak(other) : 0, Distance.between(input, other)))
                .stream()
                .sorted(Comparator.<Ranked, Boolean>comparing(ranked -> ranked.peak() < least)
                        .thenComparingInt(
                                ranked -> smallestFirst ? ranked.program().relations() : 0)
                        .thenComparingDouble(Ranked::distance))
                .filter(ranked -> ranked.peak() > 0)
                .limit(MOST_TRIES)
                .map(Ranked::program)
                .toList();
    }

    /** Cuts the wait before the input first moves, or else half of it. */
    private void startEarlier() {
        Grid grid = simulator.grid();
        double[][] input = current.input().columns();
        int firstMove = IntStream.range(0, grid.rows())
                .filter(row -> Arrays.stream(input).anyMatch(column -> column[row] != 0))
                .findFirst()
                .orElse(0);
        int spare = firstMove - Math.max(1, grid.rows() / 50);
        if (spare > 1 && !adoptFirst(List.of(ShrinkCandidates.earlier(current.program(), grid.nanosAt(spare), grid)))) {
            adoptFirst(List.of(ShrinkCandidates.earlier(current.program(), grid.nanosAt(spare / 2), grid)));
        }
    }

    /** The smallest version of the program that meets a condition, which the one at level 1 does. */
    private Candidate.Measured reduceAmplitude(
            DoubleFunction<Program> attenuator,
            NavigableMap<Double, Candidate.Measured> seen,
            Predicate<Candidate.Measured> condition) {
        for (int pass = seen.size() > 1 ? 1 : 0; pass < 2; pass++) {
            double high = smallest(seen, condition).getKey();
            double low = Objects.requireNonNullElse(seen.lowerKey(high), 0.0);
            var levels = new LinkedHashMap<Program, Double>();
            for (int step = 1; step < LEVELS; step++) {
                double level = low + (high - low) * step / LEVELS;
                levels.putIfAbsent(attenuator.apply(level), level);
            }
            measure(List.copyOf(levels.keySet()))
                    .forEach(test -> seen.put(Objects.requireNonNull(levels.get(test.program())), test));
        }
        return smallest(seen, condition).getValue();
    }

    private static Map.Entry<Double, Candidate.Measured> smallest(
            NavigableMap<Double, Candidate.Measured> seen, Predicate<Candidate.Measured> condition) {
        return seen.entrySet().stream()
                .filter(entry -> condition.test(entry.getValue()))
                .findFirst()
                .orElseThrow();
    }

    /**
     * The relation that misses the most when it is applied to what its operands really gave. Those for which that could
     * not be measured are named beside it.
     */
    private String brokenRelation() {
        var root = (Program.Derived) current.program();
        if (root.applications().allMatch(part -> part.relation().equals(root.relation()))) {
            return root.relation().name();
        }
        var actual = new HashMap<Program, FollowUp>();
        var tests =
                new ArrayList<>(measure(root.parts().stream().skip(1).distinct().toList()));
        tests.add(current);
        tests.forEach(test -> test.traces().ifPresent(traces -> actual.put(test.program(), context.response(traces))));
        Predicate<Program> measured =
                part -> actual.containsKey(part) && actual.keySet().containsAll(part.operands());
        Function<Program, FollowUp> response = part -> Objects.requireNonNull(actual.get(part));
        ToDoubleFunction<Program.Derived> miss = part -> {
            FollowUp expected = FollowUp.apply(
                    part, simulator, part.operands().stream().map(response).toList());
            return peak(
                    ChannelArithmetic.plus(response.apply(part).expected(), -1, expected.expected())[kind.channel()]);
        };
        Optional<Program.Derived> worst = root.applications().filter(measured).max(Comparator.comparingDouble(miss));
        return Stream.concat(worst.stream(), root.applications().filter(measured.negate()))
                .map(part -> part.relation().name())
                .distinct()
                .collect(Collectors.joining(" or "));
    }
}
