package org.tspec.dsl.internal.semantics;

import java.util.List;
import org.tspec.core.expression.Evaluator;
import org.tspec.core.expression.Expr;
import org.tspec.core.trace.Times;

/**
 * An expression after its type check.
 *
 * @param constant whether it depends neither on time nor on a signal; a constant number is already a literal
 * @param text the value if the type is text, and otherwise empty
 */
public record Typed(Type type, Expr expr, boolean constant, String text) {
    static Typed literal(Type type, double value) {
        return new Typed(type, new Expr.Literal(value), true, "");
    }

    static Typed varying(Type type, Expr expr) {
        return new Typed(type, expr, false, "");
    }

    /** Combines operands. A constant condition is not folded, as that would lose its robustness. */
    static Typed of(Type type, Expr expr, List<Typed> operands) {
        boolean constant = type != Type.FORMULA && operands.stream().allMatch(Typed::constant);
        return constant && type.isNumeric()
                ? literal(type, type == Type.TIME ? Times.exact(Evaluator.constant(expr)) : Evaluator.constant(expr))
                : new Typed(type, expr, constant, "");
    }

    /** The value of a constant number or condition. */
    public double value() {
        return Evaluator.constant(expr);
    }

    /** Zero is a time and a plain number alike. */
    boolean isZero() {
        return expr instanceof Expr.Literal(double value) && value == 0;
    }
}
