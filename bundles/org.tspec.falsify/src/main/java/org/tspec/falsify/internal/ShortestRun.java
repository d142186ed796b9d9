package org.tspec.falsify.internal;

import java.util.List;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.expression.Expr;
import org.tspec.expression.SignedWindow;
import org.tspec.test.CaseRun;

/** Ends a counterexample once its violation has shown. That needs no simulation, as the rest of a run cannot change its start. */
final class ShortestRun {
    private ShortestRun() {}

    /** The run stays as long as the windows of its requirements, so that its test can pass once the system is repaired. */
    static EvaluatedPoint of(EvaluatedPoint found, List<Integer> violated) {
        Grid grid = found.run().trace().grid();
        double rows = Math.max(2, rowsToViolation(found, violated));
        for (var requirement : found.requirements()) {
            rows = Math.max(rows, 1 + stepsToPass(requirement.formula(), true, grid.step()));
        }
        return rows < grid.rows() ? cut(found, (int) rows) : found;
    }

    /** The fewest rows that show the violations; all, if a shorter run could fail only because it is short. */
    static int rowsToViolation(EvaluatedPoint found, List<Integer> violated) {
        Grid grid = found.run().trace().grid();
        int enough = grid.rows();
        if (violated.stream()
                .anyMatch(place -> Double.isInfinite(
                        stepsToPass(found.requirements().get(place).formula(), true, grid.step())))) {
            return enough;
        }
        for (int tooFew = 0; enough - tooFew > 1; ) {
            int middle = (tooFew + enough) / 2;
            if (cut(found, middle).violates(violated)) {
                enough = middle;
            } else {
                tooFew = middle;
            }
        }
        return enough;
    }

    private static EvaluatedPoint cut(EvaluatedPoint found, int rows) {
        CaseRun run = found.run();
        var shorter = new CaseRun(
                run.testCase(), run.trace().slice(0, rows), run.withPeers().slice(0, rows), null);
        return EvaluatedPoint.of(found.point(), found.parameters(), shorter);
    }

    /** How far a formula looks ahead. Infinite if its meaning depends on the length of the run, as that of a mean does. */
    private static double stepsToPass(Expr formula, boolean positive, StepSize step) {
        return switch (formula) {
            case Expr.Shorthand shorthand -> stepsToPass(shorthand.definition(), positive, step);
            case Expr.Guard guard -> stepsToPass(guard.asDisjunction(), positive, step);
            case Expr.Not(var operand) -> stepsToPass(operand, !positive, step);
            case Expr.Measure _ -> Double.POSITIVE_INFINITY;
            case Expr.Matches matches ->
                matches.tolerance().leadingNanos() > 0
                        ? Double.POSITIVE_INFINITY
                        : (double) step.firstRow(matches.throughNanos());
            case Expr.Within(var quantifier, var window, var _) ->
                ahead(window, (quantifier == Expr.Quantifier.EVERY) == positive, step)
                        + ofOperands(formula, positive, step);
            case Expr.Reach reach -> ahead(reach.window(), false, step) + ofOperands(formula, positive, step);
            case Expr.Atom _, Expr.And _, Expr.Or _, Expr.Choice _ -> ofOperands(formula, positive, step);
        };
    }

    private static double ahead(SignedWindow window, boolean atAllRows, StepSize step) {
        if (window.isBounded()) {
            return (double) Math.max(0, window.lastRow(step));
        }
        return atAllRows ? (double) Math.max(0, window.firstRow(step)) : Double.POSITIVE_INFINITY;
    }

    private static double ofOperands(Expr formula, boolean positive, StepSize step) {
        return formula.operands().stream()
                .mapToDouble(operand -> stepsToPass(operand, positive, step))
                .max()
                .orElse(0);
    }
}
