package org.tspec.expression.monitor;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tspec.core.trace.Grid;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.expression.Measurement;

/** Finds when a formula that is false was violated. */
record ViolationLocator(Evaluator evaluator) {
    /** The first rows that make a formula false at {@code row}; none if something just never happened. */
    Optional<RowRange> firstViolation(Expr formula, int row) {
        return switch (formula) {
            case Expr.Shorthand shorthand -> firstViolation(shorthand.definition(), row);
            case Expr.Not(Expr.Shorthand shorthand) -> firstViolation(new Expr.Not(shorthand.definition()), row);
            case Expr.Not(Expr.Within _) -> firstViolation(Negations.movedInward(formula), row);
            case Expr.Within(var quantifier, var window, var operand)
            when quantifier == Expr.Quantifier.EVERY -> {
                double[] holds = truth(operand);
                RowRange violated = RowRange.of(window, row, evaluator.grid())
                        .firstStretch(at -> holds[at] < 0)
                        .orElseThrow();
                yield operand.isTemporal()
                        ? firstViolation(operand, violated.first()).or(() -> Optional.of(violated))
                        : Optional.of(violated);
            }
            case Expr.Reach reach -> violationOfLeft(reach, row);
            case Expr.And _ ->
                formula.operands().stream()
                        .filter(operand -> truth(operand)[row] < 0)
                        .flatMap(operand -> firstViolation(operand, row).stream())
                        .min(Comparator.comparingInt(RowRange::first));
            case Expr.Comparison _
            when row == 0 && !formula.parts(Expr.Measure.class).isEmpty() -> {
                Measurement measured =
                        evaluator.measure(formula.parts(Expr.Measure.class).getFirst());
                yield Optional.of(new RowRange(measured.firstRow(), measured.lastRow()));
            }
            case Expr.Within _, Expr.Guard _, Expr.Matches _ -> Optional.empty();
            case Expr.Atom _, Expr.Not _, Expr.Or _, Expr.Choice _ ->
                formula.isTemporal() ? Optional.empty() : Optional.of(new RowRange(row, row));
        };
    }

    /**
     * The first rows in which the left side is false on the way to the nearest row of the window where the right side
     * holds. Ahead, the way also leads on as long as there is still time for the right side.
     */
    Optional<RowRange> violationOfLeft(Expr.Reach reach, int row) {
        Grid grid = evaluator.grid();
        double[] left = truth(reach.left());
        double[] right = truth(reach.right());
        RowRange window = RowRange.of(reach.window(), row, grid);
        IntStream reached = window.stream().filter(at -> right[at] > 0);
        boolean cut = reach.window().isBounded() && reach.window().lastRow(grid.step()) > window.last() - row;
        RowRange way = reach.window().fromNanos() < 0
                ? new RowRange(reached.max().orElse(row) + 1, row)
                : new RowRange(row, reached.findFirst().orElse(cut ? grid.rows() : window.last()) - 1);
        return way.firstStretch(at -> left[at] < 0);
    }

    private double[] truth(Expr formula) {
        return StlEvaluator.truth(evaluator).values(formula);
    }
}
