package org.tspec.expression.monitor;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.expression.Measurement;

/** The value of a formula at each row of a trace, in one of two readings that share their operators. */
public final class StlEvaluator {
    /** What the numbers mean. */
    public enum Reading {
        /** Discrete-time STL robustness, over the rows that exist. */
        ROBUSTNESS,
        /** Positive for true and negative for false; 0 where the answer depends on rows after the end. */
        TRUTH
    }

    private static final double UNKNOWN = 0;

    private final Evaluator evaluator;
    private final Grid grid;
    private final Reading reading;
    private final Function<Expr.Matches, ToleranceBand> bands;

    public StlEvaluator(Trace trace, Reading reading) {
        this(trace, reading, matches -> new ToleranceBand(matches, trace, 0));
    }

    /** With other bands than the formula's own, to see what would happen then. */
    StlEvaluator(Trace trace, Reading reading, Function<Expr.Matches, ToleranceBand> bands) {
        this.evaluator = Evaluator.over(trace);
        this.grid = trace.grid();
        this.reading = reading;
        this.bands = bands;
    }

    public double[] values(Expr formula) {
        return switch (formula) {
            case Expr.Not(var operand) -> SlidingWindows.negate(values(operand));
            case Expr.And(var left, var right) ->
                SlidingWindows.combine(values(left), values(right), ignoringNaN(Math::min));
            case Expr.Or(var left, var right) ->
                SlidingWindows.combine(values(left), values(right), ignoringNaN(Math::max));
            case Expr.Choice(var condition, var whenTrue, var whenFalse) ->
                Evaluator.choose(evaluator.values(condition), values(whenTrue), values(whenFalse));
            case Expr.Always(var window, var operand) ->
                SlidingWindows.negate(eventually(window, SlidingWindows.negate(values(operand))));
            case Expr.Eventually(var window, var operand) -> eventually(window, values(operand));
            case Expr.Until(var window, var left, var right) -> until(window, values(left), values(right));
            case Expr.Whenever whenever -> values(asAlways(whenever));
            case Expr.Comparison(var operator, var left, var right)
            when reading == Reading.ROBUSTNESS ->
                SlidingWindows.combine(evaluator.values(left), evaluator.values(right), operator::robustness);
            case Expr.Matches matches -> matches(matches);
            case Expr.Comparison comparison when isUndecided(comparison) -> new double[grid.rows()];
            default ->
                Arrays.stream(evaluator.values(formula))
                        .map(truth -> truth == 0 ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY)
                        .toArray();
        };
    }

    private double[] matches(Expr.Matches matches) {
        double[] margins = bands.apply(matches).margins(evaluator.values(matches.actual()));
        return reading == Reading.ROBUSTNESS
                ? SlidingWindows.replaceNaN(margins, Double.POSITIVE_INFINITY)
                : Arrays.stream(margins)
                        .map(margin -> Double.isNaN(margin) ? UNKNOWN : margin >= 0 ? 1 : -1)
                        .toArray();
    }

    /** A doubtful measure decides a comparison only if what the run shows of it is past an upper limit already. */
    private boolean isUndecided(Expr.Comparison comparison) {
        List<Expr.Measure> doubtful = VerdictValidityCheck.parts(comparison, Expr.Measure.class).stream()
                .filter(measure -> evaluator.measure(measure).doubt() != null)
                .toList();
        if (doubtful.size() != 1 || !evaluator.measure(doubtful.getFirst()).evident()) {
            return !doubtful.isEmpty();
        }
        boolean limited = switch (comparison.operator()) {
            case LESS, LESS_OR_EQUAL -> comparison.left().equals(doubtful.getFirst());
            case GREATER, GREATER_OR_EQUAL -> comparison.right().equals(doubtful.getFirst());
            case EQUAL, NOT_EQUAL -> false;
        };
        return !limited || Arrays.stream(evaluator.values(comparison)).anyMatch(holds -> holds != 0);
    }

    /** Where a NaN beside a guard would matter, {@link VerdictValidityCheck} has failed the formula already. */
    private static DoubleBinaryOperator ignoringNaN(DoubleBinaryOperator connective) {
        return (left, right) ->
                Double.isNaN(left) ? right : Double.isNaN(right) ? left : connective.applyAsDouble(left, right);
    }

    static Expr asAlways(Expr.Whenever whenever) {
        return new Expr.Always(
                TimeWindow.REST_OF_RUN, new Expr.Or(new Expr.Not(whenever.trigger()), whenever.response()));
    }

    private double[] eventually(TimeWindow window, double[] operand) {
        long last = window.lastRow(grid.step());
        double[] result = SlidingWindows.max(withoutNaN(operand), window.firstRow(grid.step()), last);
        if (isUncertainPastEnd(window)) {
            // A window that holds no row decides nothing either.
            long firstCut = window.missesGrid(grid.step()) ? 0 : Math.max(0, grid.rows() - last);
            for (int row = (int) firstCut; row < result.length; row++) {
                result[row] = Math.max(result[row], UNKNOWN);
            }
        }
        return result;
    }

    /** Within a window from a: left holds for a rows, left until right holds from there, and right holds in time. */
    private double[] until(TimeWindow window, double[] left, double[] right) {
        long first = window.firstRow(grid.step());
        double afterEnd = isUncertainPastEnd(window) ? UNKNOWN : Double.NEGATIVE_INFINITY;
        double[] unbounded = SlidingWindows.until(withoutNaN(left), withoutNaN(right), afterEnd);
        double[] beforeWindow = SlidingWindows.min(withoutNaN(left), 0, first - 1);
        double[] result = eventually(window, right);
        for (int row = 0; row < result.length; row++) {
            double fromWindow = first < result.length - row ? unbounded[row + (int) first] : afterEnd;
            result[row] = Math.min(result[row], Math.min(beforeWindow[row], fromWindow));
        }
        return result;
    }

    private boolean isUncertainPastEnd(TimeWindow window) {
        return reading == Reading.TRUTH && window.isBounded();
    }

    /** A NaN that is left lies in a row that does not count (see {@link VerdictValidityCheck}), and must not spoil the others. */
    private static double[] withoutNaN(double[] values) {
        return SlidingWindows.replaceNaN(values, UNKNOWN);
    }

    /** The rows from {@code first} to {@code last}, inclusive. */
    public record Rows(int first, int last) {
        /** The first unbroken stretch of these rows that pass a test. */
        Optional<Rows> firstStretch(IntPredicate test) {
            return IntStream.rangeClosed(first, last)
                    .filter(test)
                    .boxed()
                    .findFirst()
                    .map(start -> {
                        int end = start;
                        while (end < last && test.test(end + 1)) {
                            end++;
                        }
                        return new Rows(start, end);
                    });
        }
    }

    /** The first rows to blame for a formula that is false at {@code row}; none if something just never happened. */
    public Optional<Rows> firstViolation(Expr formula, int row) {
        return switch (formula) {
            case Expr.Always(var window, var operand) -> {
                double[] holds = values(operand);
                Rows broken =
                        within(window, row).firstStretch(at -> holds[at] < 0).orElseThrow();
                yield operand.isTemporal()
                        ? firstViolation(operand, broken.first()).or(() -> Optional.of(broken))
                        : Optional.of(broken);
            }
            case Expr.Whenever whenever -> firstViolation(asAlways(whenever), row);
            case Expr.Not(Expr.Eventually(var window, var operand)) ->
                firstViolation(new Expr.Always(window, new Expr.Not(operand)), row);
            case Expr.Until until -> givesWay(until, row);
            case Expr.And _ ->
                formula.operands().stream()
                        .filter(operand -> values(operand)[row] < 0)
                        .flatMap(operand -> firstViolation(operand, row).stream())
                        .min(Comparator.comparingInt(Rows::first));
            case Expr.Comparison _
            when !VerdictValidityCheck.parts(formula, Expr.Measure.class).isEmpty() && row == 0 -> {
                Measurement measured = evaluator.measure(
                        VerdictValidityCheck.parts(formula, Expr.Measure.class).getFirst());
                yield Optional.of(new Rows(measured.firstRow(), measured.lastRow()));
            }
            default -> formula.isTemporal() ? Optional.empty() : Optional.of(new Rows(row, row));
        };
    }

    /** The first rows in which the left side is false, while the right has not come and there is still time for it. */
    Optional<Rows> givesWay(Expr.Until until, int row) {
        double[] left = values(until.left());
        double[] right = values(until.right());
        Rows window = within(until.window(), row);
        int end = window.firstStretch(at -> right[at] > 0)
                .map(Rows::first)
                .orElse(
                        until.window().isBounded() && until.window().lastRow(grid.step()) > window.last() - row
                                ? grid.rows()
                                : window.last());
        return new Rows(row, end - 1).firstStretch(at -> left[at] < 0);
    }

    /** The rows of the run that a window covers from a row. */
    Rows within(TimeWindow window, int row) {
        return new Rows(
                (int) Math.min(grid.rows(), row + window.firstRow(grid.step())),
                row + (int) Math.min(grid.rows() - 1L - row, window.lastRow(grid.step())));
    }
}
