package org.tspec.semantics.expression;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Expr;
import org.tspec.expression.MathFunction;
import org.tspec.expression.Quantity;
import org.tspec.model.Expression;
import org.tspec.model.NumberLiteral;
import org.tspec.model.Reference;
import org.tspec.semantics.common.BuiltinName;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;

/** The checks that operators make of their operands. */
public final class TypeRules {

    private TypeRules() {}

    public static TypedValue number(Expression place, TypedValue typed) {
        if (!typed.type().isNumeric()) {
            throw mismatch(
                    place,
                    "a number",
                    typed,
                    typed.type() == ValueType.BOOLEAN
                            ? "turn it into one with: if ... then 1 else 0"
                            : typed.type() == ValueType.ITEM
                                    ? "compare it with a variable of its enumeration, or give it to one"
                                    : typed.type() == ValueType.TEXT
                                            ? "write a number here, or the name of an item without quotes"
                                            : "write a number here");
        }
        return typed;
    }

    /** The condition that a signal of steps and pulses is on. */
    public static TypedValue switchedOn(TypedValue number) {
        Expr on = new Expr.Comparison(ComparisonOperator.GREATER, number.expr(), new Expr.Literal(0));
        return TypedValue.varying(ValueType.BOOLEAN, on.withoutMargin());
    }

    /** A condition, which may be temporal. A step or a pulse is one where it is 1. */
    public static TypedValue formula(Expression place, TypedValue typed) {
        if (typed.expr() instanceof Expr.Call(var function, var _)
                && (function == MathFunction.STEP || function == MathFunction.PULSE)) {
            return switchedOn(typed);
        }
        if (typed.type() == ValueType.LOGGED) {
            Expr on = new Expr.Comparison(ComparisonOperator.NOT_EQUAL, typed.expr(), new Expr.Literal(0));
            return TypedValue.varying(ValueType.BOOLEAN, on.withoutMargin());
        }
        if (!typed.type().isLogical()) {
            throw mismatch(
                    place,
                    "a condition",
                    typed,
                    typed.type().isNumeric() ? "compare it with something, as in: x > 0" : "write a condition here");
        }
        return typed;
    }

    /** A condition that does not look ahead. */
    public static TypedValue condition(Expression place, TypedValue typed) {
        TypedValue condition = formula(place, typed);
        if (condition.type() == ValueType.FORMULA) {
            throw mismatch(
                    place, "a plain condition", typed, "combine temporal formulas with and, or, not and implies");
        }
        return condition;
    }

    public static TypedValue time(Expression place, TypedValue typed) {
        if (!typed.type().isNumeric() || (typed.type() == ValueType.NUMBER && !typed.isZero())) {
            throw mismatch(
                    place,
                    "a time",
                    typed,
                    "give it a unit, as in: " + (place instanceof NumberLiteral literal ? literal.getDigits() : "5")
                            + " s");
        }
        return typed;
    }

    /** The type that numbers have in common where they are added, compared or chosen between. */
    public static ValueType common(Expression place, List<TypedValue> numbers) {
        Set<ValueType> types = numbers.stream()
                .filter(number -> !number.isZero() || number.type() == ValueType.TIME)
                .map(number -> number.type() == ValueType.LOGGED ? ValueType.UNITLESS : number.type())
                .collect(Collectors.toSet());
        if (types.contains(ValueType.TIME) && types.contains(ValueType.NUMBER)) {
            throw Problem.TYPE.at(
                    place, "this mixes a time with a plain number", "give both a unit (s or ms), or neither");
        }
        return Stream.of(ValueType.TIMED, ValueType.NUMBER, ValueType.UNITLESS, ValueType.TIME)
                .filter(types::contains)
                .findFirst()
                .orElse(ValueType.NUMBER);
    }

    /** The quantity of a sum of numbers, or of a choice between them. */
    static Quantity quantity(List<TypedValue> numbers) {
        return Quantity.common(numbers.stream().map(TypedValue::quantity).toList());
    }

    /** The type of a product, a quotient or a function of numbers. */
    static ValueType derived(List<TypedValue> numbers) {
        if (numbers.stream().anyMatch(number -> number.type().involvesTime())) {
            return ValueType.TIMED;
        }
        return numbers.stream()
                        .anyMatch(number -> number.type() == ValueType.UNITLESS || number.type() == ValueType.LOGGED)
                ? ValueType.UNITLESS
                : ValueType.NUMBER;
    }

    public static SpecException mismatch(Expression place, String wanted, TypedValue found, String hint) {
        return Problem.TYPE.at(
                place, "expected " + wanted + ", but this is " + found.type().phrase(), hint);
    }

    public static void requireArity(Reference call, BuiltinName builtin) {
        requireArity(call, builtin.word(), builtin.parameters());
    }

    public static void requireArity(Reference call, String function, List<String> parameters) {
        int given = call.getArguments().size();
        if (parameters.contains("...") ? given < parameters.size() - 1 : given != parameters.size()) {
            throw Problem.TYPE.at(
                    call,
                    "'" + function + "' cannot take " + given + (given == 1 ? " argument" : " arguments"),
                    "write " + function + "(" + String.join(", ", parameters) + ")"
                            + (given == 1 && function.matches("min|max")
                                    ? ", or " + function + "imum(x) for the whole run"
                                    : ""));
        }
    }
}
