package org.tspec.expression.monitor;

import org.tspec.expression.Expr;

/** De Morgan's laws, and the duality of {@code always} and {@code eventually}. */
final class Negations {
    private Negations() {}

    /** The negation of a formula, moved one level inward; a {@link Expr.Not} around it where no law applies. */
    private static Expr of(Expr formula) {
        return switch (formula) {
            case Expr.Not(var operand) -> movedInward(operand);
            case Expr.And(var left, var right) -> new Expr.Or(new Expr.Not(left), new Expr.Not(right));
            case Expr.Or(var left, var right) -> new Expr.And(new Expr.Not(left), new Expr.Not(right));
            case Expr.Choice(var condition, var whenTrue, var whenFalse) ->
                new Expr.Choice(condition, new Expr.Not(whenTrue), new Expr.Not(whenFalse));
            case Expr.Always(var window, var operand) -> new Expr.Eventually(window, new Expr.Not(operand));
            case Expr.Eventually(var window, var operand) -> new Expr.Always(window, new Expr.Not(operand));
            case Expr.Whenever whenever -> of(StlEvaluator.asAlways(whenever));
            default -> new Expr.Not(formula);
        };
    }

    /** The same formula, with a negation at its top moved inward if a law allows. */
    static Expr movedInward(Expr formula) {
        return formula instanceof Expr.Not(var operand) ? of(operand) : formula;
    }
}
