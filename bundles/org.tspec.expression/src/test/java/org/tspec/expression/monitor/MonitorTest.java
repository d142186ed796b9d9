package org.tspec.expression.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Tolerance;
import org.tspec.core.trace.Trace;
import org.tspec.expression.ArithmeticOperator;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.expression.MathFunction;
import org.tspec.expression.SignedWindow;

class MonitorTest {
    private static final Expr X = new Expr.Signal("x");
    private static final TimeWindow REST = TimeWindow.REST_OF_RUN;

    private static Expr below(double bound) {
        return new Expr.Comparison(ComparisonOperator.LESS, X, new Expr.Literal(bound));
    }

    private static ExpectationResult judge(Expr formula, double... x) {
        return Monitor.judge(
                new Requirement("r", "", formula),
                new Trace(new Grid(StepSize.ofNanos(NaiveMonitor.STEP), x.length), Map.of("x", x)));
    }

    @Test
    void agreesWithTheDefinitionsOnRandomFormulas() {
        var random = new SplittableRandom(7);
        var seen = new HashSet<Verdict>();
        for (int trial = 0; trial < 3000; trial++) {
            double[] x =
                    random.ints(random.nextInt(1, 10), -2, 3).asDoubleStream().toArray();
            Expr formula = formula(random, 3);
            double truth = new NaiveMonitor(x, false).at(formula, 0);
            ExpectationResult result = judge(formula, x);
            Supplier<String> context = () -> formula + " on " + Arrays.toString(x);
            assertThat(result.verdict()).as(context).isEqualTo(verdict(truth, formula, x));
            assertThat(result.robustness()).as(context).isEqualTo(new NaiveMonitor(x, true).at(formula, 0) + 0.0);
            seen.add(result.verdict());
        }
        assertThat(seen).hasSize(3);
    }

    /** At time 0 there is nothing to look back on. */
    @Test
    void agreesWithTheDefinitionsAtEveryRow() {
        var random = new SplittableRandom(12);
        for (int trial = 0; trial < 2000; trial++) {
            double[] x = signal(random);
            Expr formula = formula(random, 2);
            Evaluator evaluator =
                    Evaluator.over(new Trace(new Grid(StepSize.ofNanos(NaiveMonitor.STEP), x.length), Map.of("x", x)));
            double[] truth = StlEvaluator.truth(evaluator).values(formula);
            double[] robustness = StlEvaluator.robustness(evaluator).values(formula);
            for (int row = 0; row < x.length; row++) {
                assertThat(List.of(Math.signum(truth[row]) + 0.0, robustness[row] + 0.0))
                        .as("%s in row %d of %s", formula, row, Arrays.toString(x))
                        .isEqualTo(List.of(
                                Math.signum(new NaiveMonitor(x, false).at(formula, row)) + 0.0,
                                new NaiveMonitor(x, true).at(formula, row) + 0.0));
            }
        }
    }

    @Test
    void aNaNBehindCountsOnlyInsideTheWindow() {
        Expr root = new Expr.Comparison(
                ComparisonOperator.LESS, new Expr.Call(MathFunction.SQRT, List.of(X)), new Expr.Literal(3));
        var behind = SignedWindow.behind(new TimeWindow(10, 20));
        var atRow3 = new TimeWindow(30, 30);
        Expr held = new Expr.Always(atRow3, new Expr.Within(Expr.Quantifier.EVERY, behind, root));
        assertThat(judge(held, -1, 4, 4, -1).verdict()).isEqualTo(Verdict.PASSED);
        assertThat(judge(held, 4, -1, 4, 4).message()).startsWith("a value is NaN");
        Expr since = new Expr.Always(atRow3, new Expr.Reach(behind, root, below(0)));
        assertThat(judge(since, -1, -1, 4, 4).verdict()).isEqualTo(Verdict.PASSED);
        assertThat(judge(since, 4, 4, -1, 4).message()).startsWith("a value is NaN");
    }

    /** Which preconditions a formula has is for {@link PreconditionTest} to check. */
    private static Verdict verdict(double truth, Expr formula, double[] x) {
        boolean tested = Precondition.of(formula, new Grid(StepSize.ofNanos(NaiveMonitor.STEP), x.length)).stream()
                .allMatch(needed -> new NaiveMonitor(x, false).at(needed.formula(), 0) > 0);
        return truth < 0 ? Verdict.FAILED : truth > 0 && tested ? Verdict.PASSED : Verdict.UNTESTED;
    }

    private static double[] signal(RandomGenerator random) {
        return random.ints(random.nextInt(1, 10), -2, 3).asDoubleStream().toArray();
    }

    @Test
    void wheneverAgreesWithItsDefinitionAndNeedsItsTrigger() {
        var random = new SplittableRandom(8);
        var seen = new HashSet<String>();
        for (int trial = 0; trial < 2000; trial++) {
            double[] x = signal(random);
            var formula = new Expr.Whenever(formula(random, 1), formula(random, 2));
            var naive = new NaiveMonitor(x, false);
            double truth = naive.at(formula, 0);
            boolean fired = IntStream.range(0, x.length).anyMatch(row -> naive.at(formula.trigger(), row) > 0);
            ExpectationResult result = judge(formula, x);
            Supplier<String> context = () -> formula + " on " + Arrays.toString(x);
            boolean cutOffOnly = truth == 0
                    && new NaiveMonitor(x, false, true).at(formula, 0) > 0
                    && IntStream.range(0, x.length)
                            .anyMatch(row -> naive.at(new Expr.And(formula.trigger(), formula.response()), row) > 0);
            if (cutOffOnly && !Precondition.triggers(formula.response()).isEmpty()) {
                continue; // A trigger is fully judged only if those in its response are too.
            }
            assertThat(result.verdict())
                    .as(context)
                    .isEqualTo(truth < 0 || fired ? verdict(cutOffOnly ? 1 : truth, formula, x) : Verdict.UNTESTED);
            seen.add(cutOffOnly ? "cut off" : "");
            assertThat(result.robustness()).as(context).isEqualTo(new NaiveMonitor(x, true).at(formula, 0) + 0.0);
            seen.add(truth + " " + fired);
        }
        assertThat(seen).contains("1.0 true", "1.0 false", "-1.0 true", "0.0 true", "cut off");
    }

    /** Every window, to the nanosecond, around a single row at which x is 1. */
    @Test
    void aWindowHoldsExactlyTheRowsBetweenItsEdges() {
        for (long from = 0; from <= 45; from++) {
            for (long to = from; to <= 55; to++) {
                boolean hit = from <= 20 && to >= 20;
                boolean undecided = to >= 50 || (from + 9) / 10 > to / 10;
                var window = new TimeWindow(from, to);
                assertThat(judge(new Expr.Always(window, below(1)), 0, 0, 1, 0, 0)
                                .verdict())
                        .as("always %s", window)
                        .isEqualTo(hit ? Verdict.FAILED : undecided ? Verdict.UNTESTED : Verdict.PASSED);
                for (Expr formula : List.of(
                        new Expr.Eventually(window, new Expr.Not(below(1))),
                        new Expr.Until(window, below(2), new Expr.Not(below(1))))) {
                    assertThat(judge(formula, 0, 0, 1, 0, 0).verdict())
                            .as("%s", formula)
                            .isEqualTo(hit ? Verdict.PASSED : undecided ? Verdict.UNTESTED : Verdict.FAILED);
                }
            }
        }
    }

    @Test
    void noFormulaSurvivesANaNInItsSignal() {
        var random = new SplittableRandom(9);
        for (int trial = 0; trial < 1000; trial++) {
            double[] x = signal(random);
            int row = random.nextInt(x.length);
            x[row] = Double.NaN;
            Expr formula =
                    trial % 2 == 0 ? formula(random, 3) : new Expr.Whenever(formula(random, 1), formula(random, 2));
            ExpectationResult result = judge(formula, x);
            assertThat(result.verdict()).isEqualTo(Verdict.FAILED);
            assertThat(result.robustness()).isEqualTo(Double.NEGATIVE_INFINITY);
            assertThat(result.violationTime()).isEqualTo(Times.seconds(row * NaiveMonitor.STEP));
        }
    }

    @Test
    void theCauseHasTheTruthValueThatItsMessageStates() {
        var random = new SplittableRandom(10);
        int narrowed = 0;
        for (int trial = 0; trial < 5000; trial++) {
            double[] x = signal(random);
            Expr formula =
                    trial % 3 > 0 ? formula(random, 3) : new Expr.Whenever(formula(random, 1), formula(random, 2));
            List<Expr> parts = formula.flatten();
            var requirement = new Requirement(
                    "r",
                    "0",
                    formula,
                    null,
                    part -> Optional.of(parts.indexOf(part))
                            .filter(index -> index >= 0)
                            .map(String::valueOf));
            var trace = new Trace(new Grid(StepSize.ofNanos(NaiveMonitor.STEP), x.length), Map.of("x", x));
            ExpectationResult result = TestEvaluator.completed("case", trace, List.of(requirement), (name, _) -> name)
                    .expectations()
                    .getFirst();
            ExpectationResult.Cause cause = result.cause();
            assertThat(cause != null).isEqualTo(result.verdict() == Verdict.FAILED);
            if (cause != null
                    && !(formula instanceof Expr.Whenever && cause.formula().equals("0"))) {
                Expr part = parts.get(Integer.parseInt(cause.formula()));
                for (long at = Times.nanos(cause.start()); at <= Times.nanos(cause.end()); at += NaiveMonitor.STEP) {
                    assertThat(Math.signum(new NaiveMonitor(x, false).at(part, (int) (at / NaiveMonitor.STEP))))
                            .as("%s in %s on %s", cause, formula, Arrays.toString(x))
                            .isEqualTo(cause.message().startsWith("is false") ? -1 : 1);
                }
                narrowed += part instanceof Expr.Comparison ? 1 : 0;
            }
        }
        assertThat(narrowed).isGreaterThan(1000);
    }

    /** By the definition: some value of the baseline within the time allows as little, and some as much. */
    @Test
    void matchesAgreesWithItsDefinition() {
        var random = new SplittableRandom(11);
        var seen = new HashSet<Verdict>();
        for (int trial = 0; trial < 1000; trial++) {
            double[] baseline =
                    random.ints(random.nextInt(1, 8), -8, 9).asDoubleStream().toArray();
            double[] x = Arrays.stream(baseline)
                    .map(value -> value + random.nextInt(-2, 3))
                    .toArray();
            var allowed =
                    new Tolerance(random.nextInt(3), random.nextInt(3) / 4.0, random.nextInt(35), random.nextInt(35));
            double least = Double.POSITIVE_INFINITY;
            for (int row = 0; row < x.length; row++) {
                double lower = Double.POSITIVE_INFINITY;
                double upper = Double.NEGATIVE_INFINITY;
                for (int other = 0; other < x.length; other++) {
                    long late = (row - other) * NaiveMonitor.STEP;
                    if (late <= allowed.laggingNanos() && -late <= allowed.leadingNanos()) {
                        double width = Math.max(allowed.absolute(), allowed.relative() * Math.abs(baseline[other]));
                        lower = Math.min(lower, baseline[other] - width);
                        upper = Math.max(upper, baseline[other] + width);
                    }
                }
                least = Math.min(least, Math.min(x[row] - lower, upper - x[row]));
            }
            var matches = new Expr.Matches("x", X, new Expr.Signal("b"), allowed, 0);
            ExpectationResult result = Monitor.judge(
                    new Requirement("r", "", new Expr.Always(REST, matches)),
                    new Trace(new Grid(StepSize.ofNanos(NaiveMonitor.STEP), x.length), Map.of("x", x, "b", baseline)));
            assertThat(result.robustness()).isEqualTo(least + 0.0);
            assertThat(result.verdict()).isEqualTo(least >= 0 ? Verdict.PASSED : Verdict.FAILED);
            seen.add(result.verdict());
        }
        assertThat(seen).hasSize(2);
    }

    private static Expr formula(RandomGenerator random, int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(9)) {
            case 0 ->
                new Expr.Comparison(
                        random.nextBoolean() ? ComparisonOperator.LESS : ComparisonOperator.GREATER_OR_EQUAL,
                        X,
                        new Expr.Literal(random.nextInt(-2, 3)));
            case 1 -> new Expr.Not(formula(random, depth - 1));
            case 2 -> new Expr.And(formula(random, depth - 1), formula(random, depth - 1));
            case 3 -> new Expr.Or(formula(random, depth - 1), formula(random, depth - 1));
            case 4 -> new Expr.Always(window(random), formula(random, depth - 1));
            case 5 -> new Expr.Eventually(window(random), formula(random, depth - 1));
            case 6 ->
                new Expr.Within(
                        Expr.Quantifier.values()[random.nextInt(2)], signedWindow(random), formula(random, depth - 1));
            case 7 ->
                new Expr.Reach(
                        SignedWindow.behind(window(random)), formula(random, depth - 1), formula(random, depth - 1));
            default -> new Expr.Until(window(random), formula(random, depth - 1), formula(random, depth - 1));
        };
    }

    /** Behind, or around now. */
    private static SignedWindow signedWindow(RandomGenerator random) {
        SignedWindow behind = SignedWindow.behind(window(random));
        return random.nextInt(3) == 0
                ? new SignedWindow(behind.fromNanos(), window(random).toNanos())
                : behind;
    }

    /** On and off the grid, but always with a row in it. */
    private static TimeWindow window(RandomGenerator random) {
        long first = NaiveMonitor.STEP * random.nextInt(4);
        return random.nextInt(4) == 0
                ? REST
                : new TimeWindow(Math.max(0, first - 5L * random.nextInt(2)), first + 5L * random.nextInt(8));
    }

    @Test
    void aFailureNamesItsFirstViolation() {
        ExpectationResult result = judge(new Expr.Always(new TimeWindow(10, 40), below(3)), 9, 1, 2, 3, 7);
        assertThat(result.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(result.robustness()).isEqualTo(-4);
        assertThat(result.violationTime()).isEqualTo(30e-9);
    }

    @Test
    void aNaNInASignalFailsWhereverItIs() {
        for (Expr formula : List.of(
                new Expr.Always(REST, below(3)),
                new Expr.Eventually(REST, below(3)),
                new Expr.Always(new TimeWindow(0, 10), new Expr.Not(below(0))))) {
            assertThat(judge(formula, 1, 1, Double.NaN).verdict()).isEqualTo(Verdict.FAILED);
        }
    }

    @Test
    void aNaNInAConditionFailsOnlyWhereItCounts() {
        Expr root = new Expr.Comparison(
                ComparisonOperator.LESS, new Expr.Call(MathFunction.SQRT, List.of(X)), new Expr.Literal(3));
        assertThat(judge(new Expr.Always(REST, root), -1, 4, 4).verdict()).isEqualTo(Verdict.FAILED);
        ExpectationResult later = judge(new Expr.Always(new TimeWindow(10, 20), root), -1, 4, 4);
        assertThat(later.verdict()).isEqualTo(Verdict.PASSED);
        assertThat(later.robustness()).isEqualTo(1);
    }

    @Test
    void aGuardKeepsAnUndefinedRatioOut() {
        Expr ratio = new Expr.Comparison(
                ComparisonOperator.LESS,
                new Expr.Arithmetic(ArithmeticOperator.DIVIDE, X, X, false),
                new Expr.Literal(3));
        ExpectationResult guarded = judge(new Expr.Whenever(new Expr.Not(below(5)), ratio), 0, 9, 9);
        assertThat(guarded.verdict()).isEqualTo(Verdict.PASSED);
        assertThat(guarded.robustness()).isEqualTo(2);
        assertThat(judge(new Expr.Whenever(below(5), ratio), 0, 9, 9).verdict()).isEqualTo(Verdict.FAILED);
    }

    @Test
    void whatWasNeverPutToTheTestIsUntested() {
        assertThat(judge(new Expr.Whenever(new Expr.Not(below(3)), new Expr.Whenever(below(2), below(0))), 1, 2, 3)
                        .verdict())
                .isEqualTo(Verdict.UNTESTED);
        assertThat(judge(new Expr.Whenever(below(0), below(5)), 1, 2, 3).verdict())
                .isEqualTo(Verdict.UNTESTED);
        assertThat(judge(new Expr.Whenever(below(2), below(5)), 1, 2, 3).verdict())
                .isEqualTo(Verdict.PASSED);
        assertThat(judge(new Expr.Always(new TimeWindow(1, 9), below(0)), 1, 2, 3)
                        .verdict())
                .isEqualTo(Verdict.UNTESTED);
    }

    @Test
    void explainingALongConjunctionFetchesEachSignalAFewTimes() {
        Expr all = below(1);
        for (int index = 0; index < 50; index++) {
            all = new Expr.And(
                    all,
                    new Expr.Comparison(ComparisonOperator.LESS, new Expr.Signal("y" + index), new Expr.Literal(9)));
        }
        var fetched = new ArrayList<Expr>();
        var evaluator = new Evaluator(new Grid(StepSize.ofNanos(NaiveMonitor.STEP), 3), signal -> {
            fetched.add(signal);
            return new double[] {0, 2, 0};
        });
        var requirement = new Requirement("r", "all", new Expr.Always(REST, all));
        assertThat(new ViolationExplainer(requirement, evaluator).cause()).isNotNull();
        assertThat(fetched).hasSizeLessThan(4 * 51);
    }
}
