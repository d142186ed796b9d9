package org.tspec.expression.monitor;

import java.util.BitSet;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Optional;
import org.tspec.core.trace.Grid;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.expression.Measurement;
import org.tspec.expression.SignedWindow;

/** Finds when a formula that is false was violated. It keeps a bit for each row and part, so that no part is evaluated again and again. */
final class ViolationLocator {
    private final Evaluator evaluator;
    private final IdentityHashMap<Expr, BitSet> trueRows = new IdentityHashMap<>();
    private final IdentityHashMap<Expr, BitSet> falseRows = new IdentityHashMap<>();

    ViolationLocator(Evaluator evaluator) {
        this.evaluator = evaluator;
    }
    /** The first rows that make a formula false at {@code row}; none if something just never happened. */
    Optional<RowRange> firstViolation(Expr formula, int row) {
        return switch (formula) {
            case Expr.Unless unless -> violationOfLeft(unless.release(), row).or(() -> lastRow());
            case Expr.Shorthand shorthand -> firstViolation(shorthand.definition(), row);
            case Expr.Not(Expr.Shorthand shorthand) -> firstViolation(new Expr.Not(shorthand.definition()), row);
            case Expr.Not(Expr.Within _) -> firstViolation(NegationRules.movedInward(formula), row);
            case Expr.Within(var quantifier, var window, var operand)
            when quantifier == Expr.Quantifier.EVERY -> {
                RowRange violated = RowRange.of(window, row, evaluator.grid())
                        .firstStretch(rowsWhere(operand, false))
                        .orElseThrow();
                yield operand.isTemporal()
                        ? firstViolation(operand, violated.first())
                                .or(() -> violationAtLastChance(operand, violated.first()))
                                .or(() -> Optional.of(violated))
                        : Optional.of(violated);
            }
            case Expr.Reach reach -> violationOfLeft(reach, row);
            case Expr.And _ ->
                formula.operands().stream()
                        .filter(operand -> rowsWhere(operand, false).get(row))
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

    private Optional<RowRange> lastRow() {
        int last = evaluator.grid().rows() - 1;
        return Optional.of(new RowRange(last, last));
    }

    /** Where a temporal formula that had to hold at some row of a window was violated, if judged from the last of them. */
    private Optional<RowRange> violationAtLastChance(Expr formula, int row) {
        if (!(formula instanceof Expr.Eventually(var window, var operand)) || !operand.isTemporal()) {
            return Optional.empty();
        }
        Expr conclusion = operand instanceof Expr.Or(Expr.Not _, var right) ? right : operand;
        RowRange rows = RowRange.of(SignedWindow.ahead(window), row, evaluator.grid());
        return rows.first() > rows.last() || !conclusion.isTemporal()
                ? Optional.empty()
                : firstViolation(conclusion, rows.last());
    }

    /**
     * The first rows in which the left side is false on the way to the nearest row of the window where the right side
     * holds. Ahead, the way also leads on as long as there is still time for the right side.
     */
    Optional<RowRange> violationOfLeft(Expr.Reach reach, int row) {
        Grid grid = evaluator.grid();
        BitSet right = rowsWhere(reach.right(), true);
        RowRange window = RowRange.of(reach.window(), row, grid);
        int latest = right.previousSetBit(window.last());
        boolean cut = reach.window().isBounded() && reach.window().lastRow(grid.step()) > window.last() - row;
        RowRange way = reach.window().fromNanos() < 0
                ? new RowRange((latest < window.first() ? row : latest) + 1, row)
                : new RowRange(row, window.firstWhere(right::get).orElse(cut ? grid.rows() : window.last()) - 1);
        return way.firstStretch(rowsWhere(reach.left(), false));
    }

    /** The rows at which a formula is known to have a truth value. The caller must not change them. */
    BitSet rowsWhere(Expr formula, boolean value) {
        if (formula instanceof Expr.Not(var operand)) {
            return rowsWhere(operand, !value);
        }
        IdentityHashMap<Expr, BitSet> known = value ? trueRows : falseRows;
        BitSet rows = known.get(formula);
        if (rows == null) {
            rows = new BitSet();
            if (value ? formula instanceof Expr.Or : formula instanceof Expr.And) {
                for (Expr operand : formula.operands()) {
                    rows.or(rowsWhere(operand, value));
                }
            } else {
                double[] truth = StlEvaluator.truth(evaluator).values(formula);
                for (int row = 0; row < truth.length; row++) {
                    if (value ? truth[row] > 0 : truth[row] < 0) {
                        rows.set(row);
                    }
                }
            }
            known.put(formula, rows);
        }
        return rows;
    }
}
