package org.tspec.semantics.common;

import java.util.List;
import java.util.function.DoubleFunction;
import org.tspec.core.trace.StepSize;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.expression.Quantity;

/**
 * An expression after its type check.
 *
 * @param constant whether it depends neither on time nor on a signal; a constant number is already a literal
 * @param text the value if the type is text; the name if it is one item of an enumeration; and otherwise empty
 */
public record TypedValue(ValueType type, Expr expr, boolean constant, String text, Quantity quantity) {
    public static TypedValue literal(ValueType type, double value) {
        Quantity quantity = type == ValueType.TIME
                ? Quantity.SECONDS
                : value == Math.rint(value) ? Quantity.WHOLE : Quantity.UNKNOWN;
        return new TypedValue(type, new Expr.Literal(value), true, "", quantity);
    }

    /** Text, or an item. */
    public static TypedValue word(ValueType type, String text) {
        return new TypedValue(type, new Expr.Literal(Double.NaN), true, text, Quantity.UNKNOWN);
    }

    public static TypedValue varying(ValueType type, Expr expr) {
        return new TypedValue(type, expr, false, "", type == ValueType.TIME ? Quantity.SECONDS : Quantity.UNKNOWN);
    }

    /** The same as a value of some quantity. A constant number has none but its own. */
    public TypedValue as(Quantity other) {
        return constant && type.isNumeric() ? this : new TypedValue(type, expr, constant, text, other);
    }

    /** Combines operands. A constant condition is not folded, as that would lose its robustness. */
    public static TypedValue of(ValueType type, Expr expr, List<TypedValue> operands) {
        boolean constant = type != ValueType.FORMULA && operands.stream().allMatch(TypedValue::constant);
        return constant && type.isNumeric()
                ? literal(
                        type,
                        type == ValueType.TIME
                                ? StepSize.exactSeconds(Evaluator.constant(expr))
                                : Evaluator.constant(expr))
                : new TypedValue(type, expr, constant, "", Quantity.UNKNOWN);
    }

    /** The value of a constant number or condition. */
    public double value() {
        return Evaluator.constant(expr);
    }

    /** Zero is a time and a plain number alike. */
    public boolean isZero() {
        return expr instanceof Expr.Literal(double value) && value == 0;
    }

    /** A constant as a spec spells it, but for a unit. */
    public String spelling(DoubleFunction<String> digits) {
        if (type == ValueType.TEXT || !text.isEmpty()) {
            return text;
        }
        return type.isNumeric() ? digits.apply(value()) : String.valueOf(value() != 0);
    }
}
