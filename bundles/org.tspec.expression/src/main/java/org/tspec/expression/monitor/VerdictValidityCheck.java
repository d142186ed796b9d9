package org.tspec.expression.monitor;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Times;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.expression.SignedWindow;

/**
 * Looks, in the rows that a formula's value at time 0 depends on, for reasons not to trust that value. The tester's
 * {@code monitor.c} is its twin.
 */
final class VerdictValidityCheck {
    private final Evaluator evaluator;
    private final Grid grid;
    private final IntStream.Builder undefinedRows = IntStream.builder();
    private final OptionalInt firstUndefinedRow;
    private @Nullable String vacuity;
    private @Nullable String shortfall;

    VerdictValidityCheck(Evaluator evaluator, Expr formula) {
        this.evaluator = evaluator;
        grid = evaluator.grid();
        for (Expr.Signal signal : Set.copyOf(formula.parts(Expr.Signal.class))) {
            firstNonFinite(evaluator.values(signal)).ifPresent(undefinedRows);
        }
        inspect(formula, new RowRange(0, 0));
        for (Expr.Measure measure : formula.parts(Expr.Measure.class)) {
            String doubt = evaluator.measure(measure).doubt();
            vacuity = doubt == null ? vacuity : doubt;
        }
        firstUndefinedRow = undefinedRows.build().min();
    }

    static OptionalInt firstNonFinite(double[] values) {
        for (int row = 0; row < values.length; row++) {
            if (!Double.isFinite(values[row])) {
                return OptionalInt.of(row);
            }
        }
        return OptionalInt.empty();
    }

    /** The first NaN or infinity in a signal that the formula reads, or NaN in a condition at a row that counts. */
    OptionalInt firstUndefinedRow() {
        return firstUndefinedRow;
    }

    /** Why the formula could hold without having been put to the test, if it could. */
    Optional<String> vacuity() {
        return Optional.ofNullable(vacuity);
    }

    /** Why the formula has no definite answer, if it has none. */
    String uncertainty() {
        return shortfall != null
                ? shortfall
                : "a window reaches past the end of the run at " + Times.format(grid.nanosAt(grid.rows() - 1))
                        + "; lengthen the run or shorten the window";
    }

    private void inspect(Expr formula, RowRange rows) {
        if (rows.first() > rows.last()) {
            return;
        }
        switch (formula) {
            case Expr.Within(var _, var window, var operand) -> inspectWithin(window, operand, rows);
            case Expr.Reach(var window, var left, var right) -> {
                // The left side need not hold at the far edge.
                long least = Math.min(0, window.firstRow(grid.step()) + 1);
                inspect(left, rows.widened(least, Math.max(0, window.lastRow(grid.step()) - 1), grid));
                inspectWithin(window, right, rows);
            }
            case Expr.Guard guard -> inspectGuard(guard, rows);
            case Expr.Matches matches -> inspectMatches(matches, rows);
            case Expr.Shorthand shorthand -> inspect(shorthand.definition(), rows);
            case Expr.Atom _, Expr.Not _, Expr.And _, Expr.Or _, Expr.Choice _ -> {
                if (formula.isTemporal()) {
                    formula.operands().forEach(operand -> inspect(operand, rows));
                } else {
                    firstNaN(formula, rows).ifPresent(undefinedRows);
                }
            }
        }
    }

    private OptionalInt firstNaN(Expr expression, RowRange rows) {
        double[] values = evaluator.values(expression);
        return rows.firstWhere(row -> Double.isNaN(values[row]));
    }

    private void inspectMatches(Expr.Matches matches, RowRange rows) {
        inspect(matches.actual(), rows);
        OptionalInt gap = firstNaN(matches.baseline(), rows);
        if (!(matches.baseline() instanceof Expr.Recorded)) {
            gap.ifPresent(undefinedRows);
        } else if (gap.isPresent()) {
            shortfall = "the baseline of " + matches.name() + " has no value at "
                    + Times.format(grid.nanosAt(gap.getAsInt()))
                    + "; shorten the run, or compare a stretch with: always[A, B] ... matches";
        }
        if (matches.throughNanos() >= grid.nanosAt(grid.rows())) {
            vacuity = "the run ends at " + Times.format(grid.nanosAt(grid.rows() - 1)) + ", but the baseline of "
                    + matches.name() + " goes on to " + Times.format(matches.throughNanos())
                    + "; lengthen the run, or compare its samples alone with: always ... matches";
        }
    }

    private void inspectGuard(Expr.Guard guard, RowRange rows) {
        double[] trigger = StlEvaluator.truth(evaluator).values(guard.trigger());
        if (guard.response().isTemporal()) {
            rows.firstWhere(row -> trigger[row] > 0)
                    .ifPresent(fired -> inspect(guard.response(), new RowRange(fired, rows.last())));
        } else {
            double[] response = evaluator.values(guard.response());
            rows.firstWhere(row -> trigger[row] >= 0 && Double.isNaN(response[row]))
                    .ifPresent(undefinedRows);
        }
        inspect(guard.trigger(), rows);
    }

    private void inspectWithin(SignedWindow window, Expr operand, RowRange rows) {
        if (window.missesGrid(grid.step())) {
            vacuity = "a window holds no sample; widen it or shorten the timestep";
        } else {
            inspect(operand, rows.widened(window.firstRow(grid.step()), window.lastRow(grid.step()), grid));
        }
    }
}
