package org.tspec.expression.monitor;

import static org.tspec.expression.monitor.ColumnMath.negate;
import static org.tspec.expression.monitor.ColumnMath.replaceNaN;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.tspec.core.trace.Grid;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.expression.MathFunction;
import org.tspec.expression.SignedWindow;

/**
 * The value of a formula at each row of a trace, in one of two readings in which "and" is the minimum and "or" the
 * maximum. The tester's {@code temporal.c} is its twin.
 */
final class StlEvaluator {
    /** What the numbers mean. */
    enum Reading {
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

    /** {@code bands} may give others than the formula's own, to see what would happen then. */
    StlEvaluator(Evaluator evaluator, Reading reading, Function<Expr.Matches, ToleranceBand> bands) {
        this.evaluator = evaluator;
        this.grid = evaluator.grid();
        this.reading = reading;
        this.bands = bands;
    }

    static StlEvaluator truth(Evaluator evaluator) {
        return new StlEvaluator(evaluator, Reading.TRUTH, matches -> new ToleranceBand(matches, evaluator, 0));
    }

    static StlEvaluator robustness(Evaluator evaluator) {
        return new StlEvaluator(evaluator, Reading.ROBUSTNESS, matches -> new ToleranceBand(matches, evaluator, 0));
    }

    /** A new array, which the caller may overwrite. */
    double[] values(Expr formula) {
        return switch (formula) {
            case Expr.Comparison(var operator, var left, var right)
            when reading == Reading.ROBUSTNESS -> evaluator.values(operator::robustness, left, right);
            case Expr.Comparison comparison when isUndecided(comparison) -> new double[grid.rows()];
            case Expr.Call(var function, var arguments)
            when reading == Reading.ROBUSTNESS && passesMarginOn(function) ->
                againstPrevious(function, values(arguments.getFirst()));
            case Expr.Atom atom -> {
                double[] truth = evaluator.ownValues(atom);
                for (int row = 0; row < truth.length; row++) {
                    truth[row] = Double.isNaN(truth[row])
                            ? unknown()
                            : truth[row] == 0 ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
                }
                yield truth;
            }
            case Expr.Not(var operand) -> negate(values(operand));
            // Where a NaN beside a guard would matter, the validity check has failed the formula already.
            case Expr.And(var left, var right) -> ColumnMath.extreme(values(left), values(right), true);
            case Expr.Or(var left, var right) -> ColumnMath.extreme(values(left), values(right), false);
            case Expr.Choice(var condition, var whenTrue, var whenFalse) -> {
                double[] otherwise =
                        values(whenFalse); // First, so that a chain of "else if" holds few columns at once.
                yield replaceNaN(Evaluator.choose(evaluator.values(condition), values(whenTrue), otherwise), unknown());
            }
            case Expr.Within(var quantifier, var window, var operand) ->
                switch (quantifier) {
                    case SOME -> atSome(window, values(operand));
                    case EVERY -> negate(atSome(window, negate(values(operand))));
                };
            case Expr.Reach(var window, var left, var right) ->
                reach(window, withoutNaN(values(left)), withoutNaN(values(right)));
            case Expr.Guard guard -> values(guard.asDisjunction());
            case Expr.Matches matches -> matches(matches);
            case Expr.Shorthand shorthand -> values(shorthand.definition());
        };
    }

    /** Whether a function of a condition takes its robustness from that of the condition. */
    static boolean passesMarginOn(MathFunction function) {
        return function == MathFunction.PREVIOUS || function == MathFunction.RISES;
    }

    private static double[] againstPrevious(MathFunction function, double[] now) {
        double[] previous = now.clone();
        System.arraycopy(now, 0, previous, 1, now.length - 1);
        return function == MathFunction.PREVIOUS ? previous : ColumnMath.extreme(now, negate(previous), true);
    }

    private double[] matches(Expr.Matches matches) {
        double[] margins = bands.apply(matches).margins(evaluator.values(matches.actual()));
        if (reading == Reading.ROBUSTNESS) {
            return replaceNaN(margins, Double.POSITIVE_INFINITY);
        }
        Arrays.setAll(margins, row -> Double.isNaN(margins[row]) ? UNKNOWN : margins[row] >= 0 ? 1 : -1);
        return margins;
    }

    /** A doubtful measure decides a comparison only if what the run shows of it is past an upper limit already. */
    private boolean isUndecided(Expr.Comparison comparison) {
        List<Expr.Measure> doubtful = comparison.parts(Expr.Measure.class).stream()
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

    private double[] atSome(SignedWindow window, double[] operand) {
        long last = window.lastRow(grid.step());
        double[] result = ColumnMath.slidingMax(withoutNaN(operand), window.firstRow(grid.step()), last);
        if (reading == Reading.TRUTH && window.isBounded()) {
            // A window that holds no row decides nothing either.
            int firstCut = window.missesGrid(grid.step()) ? 0 : Math.clamp(grid.rows() - last, 0, grid.rows());
            for (int row = firstCut; row < result.length; row++) {
                result[row] = Math.max(result[row], UNKNOWN);
            }
        }
        return result;
    }

    /**
     * Left holds on the way to the window, from its near edge left holds until right does, and right holds in the
     * window. The rows are taken against the window's direction, so that the second part follows from its last value.
     */
    private double[] reach(SignedWindow window, double[] left, double[] right) {
        boolean behind = window.fromNanos() < 0;
        long near = behind ? window.lastRow(grid.step()) : window.firstRow(grid.step());
        double[] onTheWay =
                behind ? ColumnMath.slidingMin(left, near + 1, 0) : ColumnMath.slidingMin(left, 0, near - 1);
        boolean open = reading == Reading.TRUTH && (behind ? window.missesGrid(grid.step()) : window.isBounded());
        double fromEdge = open ? UNKNOWN : Double.NEGATIVE_INFINITY;
        double[] result = atSome(window, right);
        for (int count = 0; count < result.length; count++) {
            int row = behind ? count : result.length - 1 - count;
            if (row + near >= 0 && row + near < result.length) {
                int edge = row + (int) near;
                fromEdge = Math.max(right[edge], Math.min(left[edge], fromEdge));
            }
            result[row] = Math.min(result[row], Math.min(onTheWay[row], fromEdge));
        }
        return result;
    }

    /** The value of a condition that is NaN. As a margin it gives way to any other. */
    private double unknown() {
        return reading == Reading.TRUTH ? UNKNOWN : Double.NaN;
    }

    /**
     * A NaN that the validity check has let pass lies in a row that does not count, or in a gap of a log. It must not spoil
     * the others, nor be the best of them.
     */
    private double[] withoutNaN(double[] values) {
        return replaceNaN(values, reading == Reading.TRUTH ? UNKNOWN : Double.NEGATIVE_INFINITY);
    }
}
