package org.tspec.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.Journal;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.trace.Trace;
import org.tspec.expression.ArithmeticOperator;
import org.tspec.expression.Expr;
import org.tspec.expression.MathFunction;

/** The paper's algorithm on a plant written in Java, which records every input that it is given. */
class PaperSearchTest {
    private static final long STEP = Plant.STEP;
    private static final int WARMUP_ROWS = 5;
    private static final Expr A = new Expr.Channel("a", "y");
    private static final Expr B = new Expr.Channel("b", "y");

    private final List<double[]> simulated = new ArrayList<>();
    private final Map<String, Trace> saved = new HashMap<>();

    /** A static map from u in [0, 20] to y. */
    private Simulator plant(DoubleUnaryOperator map) {
        return new Plant(
                input -> {
                    simulated.add(input);
                    return Plant.map(map).apply(input);
                },
                Integer.MAX_VALUE);
    }

    private static MetamorphicRelation relation(String name, List<String> operands, Expr clause) {
        return new MetamorphicRelation(name, operands, List.of(), Map.of("y", clause), Map.of("y", clause), false);
    }

    private static Expr arithmetic(ArithmeticOperator operator, Expr left, Expr right) {
        return new Expr.Arithmetic(operator, left, right, false);
    }

    private SearchDetails search(Simulator plant, long seed, MetamorphicRelation... relations) {
        Map<String, Double> options = Map.of(
                "warmup",
                0.1 * WARMUP_ROWS,
                "errorThreshold",
                1.0,
                "similarity",
                0.5,
                "penaltyBase",
                2.0,
                "penaltyRate",
                3.0,
                "population",
                10.0,
                "offspring",
                16.0,
                "generations",
                6.0,
                "findings",
                0.0,
                "paper",
                1.0);
        var withTraces = new HashMap<>(options);
        withTraces.put("traces", 10.0);
        var config = new SearchConfiguration(1000 * STEP, withTraces, Map.of("y", 2.0), List.of());
        Findings findings = new SearchKind()
                .run(
                        new SearchPlan("s", null, List.of(relations), config, List.of(), DeviationFilter.NONE),
                        _ -> plant,
                        new JobContext(
                                seed,
                                2,
                                (_, _, _) -> {},
                                (name, trace) -> {
                                    saved.put(name, trace);
                                    return name;
                                },
                                Journal.NONE,
                                () -> 0));
        assertThat(findings.simulations()).isEqualTo(simulated.size());
        return (SearchDetails) findings.details();
    }

    private static MetamorphicRelation sum() {
        return relation("sum", List.of("a", "b"), arithmetic(ArithmeticOperator.ADD, A, B));
    }

    private static MetamorphicRelation mirror() {
        return relation("mirror", List.of("a"), new Expr.Call(MathFunction.NEGATE, List.of(A)));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void measuresFollowTheirEquationsAndTheArchiveIsDiverse(long seed) {
        // Linear as far as the initial patterns reach, so the expected output is exactly the input.
        SearchDetails details = search(plant(u -> Math.clamp(u, 7, 13)), seed, sum(), mirror());
        assertThat(details.archive())
                .hasSize(10)
                .isSortedAccordingTo(Comparator.comparingDouble(test -> -test.fitness()));
        assertThat(details.archive().getFirst().falsification()).isPositive();
        for (SearchDetails.ArchivedTest test : details.archive()) {
            Trace trace = saved.get(test.trace());
            assertThat(trace.column("y.expected")).containsExactly(trace.column("u"), within(1e-9));
            assertThat(test.falsification())
                    .isCloseTo(meanDistance(trace.column("y"), trace.column("y.expected")), within(1e-9));
            assertThat(test.controlError()).isCloseTo(meanDistance(trace.column("y"), trace.column("u")), within(1e-9));
            assertThat(test.fitness())
                    .isCloseTo(test.falsification() / Math.pow(2, 3 * (test.controlError() - 1)), within(1e-9));
            details.archive().stream()
                    .filter(other -> !other.equals(test))
                    .forEach(other -> assertThat(meanDistance(
                                    trace.column("u"), saved.get(other.trace()).column("u")))
                            .isGreaterThanOrEqualTo(0.5));
        }
    }

    private static double meanDistance(double[] first, double[] second) {
        return IntStream.range(0, first.length)
                .mapToDouble(row -> Math.abs(first[row] - second[row]))
                .average()
                .orElseThrow();
    }

    @Test
    void noInputLeavesItsRangeOrMovesDuringTheWarmUp() {
        SearchDetails details = search(
                plant(u -> u),
                1,
                sum(),
                relation("grow", List.of("a"), arithmetic(ArithmeticOperator.MULTIPLY, new Expr.Literal(1.3), A)));
        assertThat(details.outOfRange()).isPositive();
        for (double[] input : simulated) {
            assertThat(Arrays.stream(input)).allMatch(u -> u >= 0 && u <= 20);
            assertThat(Arrays.copyOf(input, WARMUP_ROWS + 1)).containsOnly(10);
        }
        assertThat(details.evaluated()).allMatch(test -> test.falsification() < 1e-9);
    }

    @Test
    void eachInitialTestIsSimulatedOnceAndHasOneOfFourShapes() {
        SearchDetails details = search(
                plant(u -> u),
                1,
                relation("shrink", List.of("a"), arithmetic(ArithmeticOperator.MULTIPLY, new Expr.Literal(0.9), A)));
        // The loop check comes last, with a step up, a step down and two runs that it repeats.
        simulated.subList(simulated.size() - 4, simulated.size()).clear();
        List<double[]> initial = simulated.stream()
                .filter(input -> Arrays.stream(input).anyMatch(u -> Math.abs(u - 10) == 2))
                .toList();
        assertThat(initial.stream().map(Arrays::toString)).doesNotHaveDuplicates();
        assertThat(simulated).hasSize(1 + initial.size() + details.evaluated().size());
        assertThat(details.archive())
                .allSatisfy(test -> assertThat(test.program())
                        .matches("(shrink\\()+-?2 \\* (step|ramp|triangle|trapezoid)\\([0-9., s]+\\)+"));
    }

    @Test
    void headroomReachesTheEdgeOfTheRangeButIsCapped() {
        Expr stretched = arithmetic(ArithmeticOperator.MULTIPLY, new Expr.Headroom("a"), A);
        search(plant(u -> u), 1, relation("stretch", List.of("a"), stretched));
        assertThat(saved.values()).allSatisfy(trace -> assertThat(peak(trace)).isCloseTo(10, within(1e-9)));

        // A tenth of a pattern of 2 could be stretched by 50, but the cap is 10 / 2: each level halves the height.
        saved.clear();
        simulated.clear();
        SearchDetails details = search(
                plant(u -> u),
                1,
                relation("fade", List.of("a"), arithmetic(ArithmeticOperator.DIVIDE, stretched, new Expr.Literal(10))));
        for (SearchDetails.ArchivedTest test : details.archive()) {
            int levels = test.program().split("fade", -1).length - 1;
            assertThat(peak(saved.get(test.trace()))).isCloseTo(2 * Math.pow(0.5, levels), within(1e-9));
        }
    }

    private static double peak(Trace trace) {
        return Arrays.stream(trace.column("u")).map(u -> Math.abs(u - 10)).max().orElseThrow();
    }

    @Test
    void aNaNCountsAsACrashAndTheSearchGoesOn() {
        SearchDetails details = search(plant(u -> u > 13 ? Double.NaN : u), 1, sum(), mirror());
        assertThat(details.crashes())
                .isPositive()
                .isEqualTo(simulated.stream()
                        .filter(input -> Arrays.stream(input).anyMatch(u -> u > 13))
                        .count());
        assertThat(details.crashed())
                .allSatisfy(crash -> assertThat(
                                Arrays.stream(saved.get(crash.trace()).column("u")))
                        .anyMatch(u -> u > 13));
        assertThat(details.archive()).isNotEmpty();
    }
}
