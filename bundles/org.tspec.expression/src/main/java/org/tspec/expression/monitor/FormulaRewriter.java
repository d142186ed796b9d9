package org.tspec.expression.monitor;

import java.util.function.UnaryOperator;
import org.tspec.expression.Expr;

/** Makes formulas that differ from a given one in every part of some kind. Atoms stay as they are. */
final class FormulaRewriter {
    private FormulaRewriter() {}

    /** The formula as if all ended with the run: a window has no rows after that, so nothing is unknown for want of them. */
    static Expr truncated(Expr formula) {
        return rewritten(formula, part -> {
            if (part instanceof Expr.Within(var quantifier, var window, var operand)) {
                return new Expr.Within(quantifier, window.truncated(), operand);
            }
            return part instanceof Expr.Reach(var window, var left, var right)
                    ? new Expr.Reach(window.truncated(), left, right)
                    : part;
        });
    }

    /** The formula with a margin in each comparison and edge, also where the spec takes only its truth. */
    static Expr withMargins(Expr formula) {
        return rewritten(formula, Expr::withMargin);
    }

    /** Applies a change to each part, the innermost first. */
    private static Expr rewritten(Expr formula, UnaryOperator<Expr> change) {
        UnaryOperator<Expr> inner = operand -> rewritten(operand, change);
        return change.apply(
                switch (formula) {
                    case Expr.Atom _, Expr.Matches _ -> formula;
                    case Expr.Not(var operand) -> new Expr.Not(inner.apply(operand));
                    case Expr.And(var left, var right) -> new Expr.And(inner.apply(left), inner.apply(right));
                    case Expr.Or(var left, var right) -> new Expr.Or(inner.apply(left), inner.apply(right));
                    case Expr.Choice(var condition, var whenTrue, var whenFalse) ->
                        new Expr.Choice(condition, inner.apply(whenTrue), inner.apply(whenFalse));
                    case Expr.Within(var quantifier, var window, var operand) ->
                        new Expr.Within(quantifier, window, inner.apply(operand));
                    case Expr.Reach(var window, var left, var right) ->
                        new Expr.Reach(window, inner.apply(left), inner.apply(right));
                    case Expr.Guard(var trigger, var response) ->
                        new Expr.Guard(inner.apply(trigger), inner.apply(response));
                    case Expr.Shorthand shorthand -> inner.apply(shorthand.definition());
                });
    }
}
