package org.tspec.export.tester;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Tolerance;
import org.tspec.core.trace.Trace;
import org.tspec.expression.ArithmeticOperator;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Equation;
import org.tspec.expression.Expr;
import org.tspec.expression.MathFunction;
import org.tspec.expression.Metric;
import org.tspec.expression.SequenceAgent;
import org.tspec.expression.SignedWindow;
import org.tspec.fmi.Variable.Storage;

/** A tester with random requirements, and a run for it to judge. Most values are halves, so that there are many ties. */
final class RandomRun {
    final Tester tester;
    final Trace outputs;
    private final SplittableRandom random;
    private final Grid grid;

    RandomRun(long seed) {
        random = new SplittableRandom(seed);
        grid = new Grid(
                pick(new StepSize(1, 100), new StepSize(1, 4), new StepSize(1, 60), new StepSize(1, 4096)),
                1 + random.nextInt(pick(4, 30, 80)));
        double[] demand = levels(pick(0.03, 0.1), grid.rows());
        double[] rough = levels(0.5, grid.rows());
        if (random.nextInt(20) == 0) {
            rough[random.nextInt(rough.length)] = pick(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
        }
        double[] flag = Arrays.stream(levels(0.3, grid.rows()))
                .map(level -> level > 0 ? 1 : 0)
                .toArray();
        outputs = new Trace(grid, Map.of("response", response(demand), "rough", rough, "flag", flag));
        Ports ports = Testers.ports(grid, List.of("demand"), List.of("response", "rough", "flag"));
        Map<String, Storage> storages = Testers.reals(ports);
        storages.put("flag", Storage.BOOLEAN);
        tester = new Tester(
                "random " + seed,
                ports,
                storages,
                new Trace(grid, Map.of("demand", demand)),
                new Trace(grid, Map.of("given", levels(0.3, grid.rows()))),
                Stream.generate(() -> Testers.requirement(formula(random.nextInt(4))))
                        .limit(pick(1, 1, 1, 2))
                        .toList(),
                null,
                random.nextInt(4) == 0 ? sequence() : null,
                Testers.insensitive(ports, grid, 0));
    }

    /** The signals of the run, as the requirements see them. */
    Trace trace() {
        Trace run = tester.inputs().with(outputs).with(tester.given());
        return tester.sequence() == null ? run : run.with(tester.sequence().replay(tester.inputs(), outputs));
    }

    /** After each of three waits, the demand is a ramp from the end of that wait. */
    private SequenceAgent sequence() {
        var states = new ArrayList<Equation>();
        Expr reached = new Expr.Literal(1);
        Expr demand = new Expr.Signal(SequenceAgent.given("demand"));
        for (int wait = 0; wait < 3; wait++) {
            Expr over = Stream.generate(() -> condition(2))
                    .filter(condition -> condition.flatten().stream().noneMatch(RandomRun::isUnknownToAWait))
                    .findFirst()
                    .orElseThrow();
            SignedWindow past = SignedWindow.behind(TimeWindow.REST_OF_RUN);
            states.add(new Equation(
                    "wait " + wait, new Expr.Within(Expr.Quantifier.SOME, past, new Expr.And(reached, over))));
            reached = new Expr.Signal("wait " + wait);
            Expr elapsed = new Expr.Call(MathFunction.HELD_FOR, List.of(reached));
            demand = new Expr.Choice(
                    reached,
                    new Expr.Arithmetic(ArithmeticOperator.ADD, elapsed, new Expr.Literal(level()), false),
                    demand);
        }
        return new SequenceAgent(
                states,
                List.of(new Equation("demand", demand)),
                states.stream().map(Equation::name).toList());
    }

    private static boolean isUnknownToAWait(Expr part) {
        return part instanceof Expr.Measure
                || part instanceof Expr.Recorded
                || (part instanceof Expr.Call call && call.function() == MathFunction.RATE)
                || (part instanceof Expr.Signal(String name) && name.matches("demand|given"));
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private double level() {
        return random.nextInt(-4, 5) / 2.0;
    }

    private double[] levels(double chanceOfChange, int rows) {
        double[] values = new double[rows];
        Arrays.setAll(values, row -> row == 0 || random.nextDouble() < chanceOfChange ? level() : values[row - 1]);
        return values;
    }

    /** A second-order lag, which may swing. */
    private double[] response(double[] demand) {
        double gain = pick(0.05, 0.3, 0.8);
        double inertia = pick(0.0, 0.3, 0.7);
        double[] values = new double[demand.length];
        values[0] = demand[0];
        double speed = 0;
        for (int row = 1; row < values.length; row++) {
            speed = inertia * speed + gain * (demand[row - 1] - values[row - 1]);
            values[row] = values[row - 1] + speed;
        }
        return values;
    }

    /** On a row or between two, and sometimes after the run. */
    private long nanos() {
        return grid.nanosAt(random.nextInt(pick(4, 12, 3 * grid.rows()))) / 2;
    }

    private TimeWindow window() {
        long from = pick(0L, nanos());
        return new TimeWindow(from, random.nextInt(3) == 0 ? Long.MAX_VALUE : from + nanos());
    }

    /** Behind, or around now. */
    private SignedWindow signedWindow() {
        SignedWindow behind = SignedWindow.behind(window());
        return pick(behind, behind, new SignedWindow(behind.fromNanos(), window().toNanos()));
    }

    /** The value of a formula at one row, where there is something to look back on. */
    private Expr later(Expr formula) {
        long now = grid.nanosAt(random.nextInt(grid.rows()));
        return new Expr.Always(new TimeWindow(now, now), formula);
    }

    private Expr formula(int depth) {
        Supplier<Expr> part = () -> formula(random.nextInt(depth));
        return switch (depth == 0 ? random.nextInt(2) : random.nextInt(2, 26)) {
            case 0 -> condition(2);
            case 1 ->
                random.nextBoolean()
                        ? matches()
                        : Testers.compare(measure(), pick(ComparisonOperator.values()), level());
            case 2 -> new Expr.Not(part.get());
            case 3 -> new Expr.And(part.get(), part.get());
            case 4 -> new Expr.Or(part.get(), part.get());
            case 5 -> new Expr.Choice(condition(1), part.get(), part.get());
            case 6, 7 -> new Expr.Always(window(), part.get());
            case 8 -> new Expr.Eventually(window(), part.get());
            case 9 -> new Expr.Until(window(), part.get(), part.get());
            case 10 -> new Expr.Always(window(), new Expr.Or(new Expr.Not(condition(0)), part.get()));
            case 11 -> new Expr.Choice(condition(0), part.get(), new Expr.Literal(1));
            case 12 -> new Expr.Eventually(window(), new Expr.Always(TimeWindow.REST_OF_RUN, condition(0)));
            case 13 -> new Expr.Guard(condition(0), part.get());
            case 14, 15 -> later(new Expr.Within(pick(Expr.Quantifier.values()), signedWindow(), part.get()));
            case 16, 17 -> later(new Expr.Reach(SignedWindow.behind(window()), part.get(), part.get()));
            case 18, 19 ->
                new Expr.Eventually(
                        TimeWindow.REST_OF_RUN, new Expr.Always(TimeWindow.REST_OF_RUN, new Expr.Signal("flag")));
            case 20 -> new Expr.Unless(part.get(), part.get());
            case 21, 22, 23 ->
                new Expr.Whenever(
                        condition(1),
                        new Expr.Always(
                                new TimeWindow(0, nanos()),
                                pick(part.get(), Testers.compare(number(0), ComparisonOperator.LESS, 9))));
            default -> new Expr.Whenever(part.get(), part.get());
        };
    }

    private Expr condition(int depth) {
        return switch (random.nextInt(depth == 0 ? 7 : 14)) {
            case 0 -> pick(new Expr.Signal("flag"), new Expr.Signal("flag"), new Expr.Literal(random.nextInt(2)));
            case 7 -> new Expr.Not(condition(depth - 1));
            case 8 -> new Expr.And(condition(depth - 1), condition(depth - 1));
            case 9 -> new Expr.Or(condition(depth - 1), condition(depth - 1));
            case 10, 11 ->
                new Expr.Call(
                        pick(MathFunction.PREVIOUS, MathFunction.RISES, MathFunction.CHANGES),
                        List.of(condition(depth - 1)));
            case 12 ->
                new Expr.Within(pick(Expr.Quantifier.values()), SignedWindow.behind(window()), condition(depth - 1));
            case 13 -> new Expr.Reach(SignedWindow.behind(window()), condition(depth - 1), condition(depth - 1));
            default -> new Expr.Comparison(pick(ComparisonOperator.values()), number(depth), number(0));
        };
    }

    private Expr number(int depth) {
        return switch (random.nextInt(depth == 0 ? 3 : 10)) {
            case 0 -> new Expr.Literal(level());
            case 1, 2 -> new Expr.Signal(pick("demand", "response", "rough", "given"));
            case 3 ->
                new Expr.Arithmetic(pick(ArithmeticOperator.values()), number(depth - 1), number(depth - 1), false);
            case 4 ->
                new Expr.Arithmetic(pick(ArithmeticOperator.values()), pick(new Expr.Time(), time()), time(), true);
            case 5 -> new Expr.Choice(condition(depth - 1), number(depth - 1), number(depth - 1));
            case 6 ->
                pick(
                        measure(),
                        table(),
                        new Expr.Time(),
                        new Expr.Lookup(
                                number(depth - 1), List.of(-1.5, 0.0, 0.7), List.of(level(), level(), level())));
            default -> call(pick(MathFunction.values()), depth - 1);
        };
    }

    private Expr time() {
        return new Expr.Literal(nanos() / 1e9);
    }

    private Expr call(MathFunction function, int depth) {
        return new Expr.Call(
                function,
                switch (function) {
                    case MIN, MAX -> List.of(number(depth), number(depth), number(0));
                    case STEP -> List.of(pick(time(), number(depth)));
                    case RAMP, PULSE -> List.of(time(), time());
                    case DELAY -> List.of(number(depth), pick(time(), time(), number(0)));
                    case POW, ATAN2 -> List.of(number(depth), number(0));
                    case RISES, HELD_FOR -> List.of(condition(depth));
                    case COUNT -> pick(List.of(condition(depth)), List.of(condition(depth), time()));
                    default -> List.of(number(depth));
                });
    }

    private Expr measure() {
        Metric metric = pick(Metric.values());
        Expr signal = pick(new Expr.Signal("response"), new Expr.Signal("response"), number(1));
        List<Expr> signals = !metric.takesReference() ? List.of(signal) : List.of(signal, new Expr.Signal("demand"));
        return new Expr.Measure(metric, signals, pick(2.0, 20.0), pick(TimeWindow.REST_OF_RUN, window()));
    }

    /** It may end before the run or after it. */
    private Expr table() {
        double[] values = levels(0.3, pick(grid.rows(), 1 + random.nextInt(2 * grid.rows())));
        return new Expr.Recorded(rows -> {
            double[] column = new double[rows.rows()];
            Arrays.setAll(column, row -> row < values.length ? values[row] : Double.NaN);
            return column;
        });
    }

    private Expr matches() {
        var tolerance = new Tolerance(Math.abs(level()), pick(0.0, 0.5), pick(0L, nanos()), pick(0L, nanos()));
        long through = grid.nanosAt(grid.rows() + pick(-1, -1, -1, 0));
        return new Expr.Matches("signal", number(1), pick(table(), number(1)), tolerance, through);
    }
}
