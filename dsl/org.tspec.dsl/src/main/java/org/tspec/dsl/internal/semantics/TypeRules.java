package org.tspec.dsl.internal.semantics;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.model.Expression;
import org.tspec.model.NumberLiteral;

/** The checks that operators make of their operands. */
final class TypeRules {
    static final String CODE = "type";

    private TypeRules() {}

    static Typed number(Expression place, Typed typed) {
        if (!typed.type().isNumeric()) {
            throw mismatch(
                    place,
                    "a number",
                    typed,
                    typed.type() == Type.BOOLEAN
                            ? "turn it into one with: if ... then 1 else 0"
                            : "write a number here");
        }
        return typed;
    }

    /** A condition, which may be temporal. */
    static Typed formula(Expression place, Typed typed) {
        if (!typed.type().isLogical()) {
            throw mismatch(
                    place,
                    "a condition",
                    typed,
                    typed.type().isNumeric() ? "compare it with something, as in: x > 0" : "write a condition here");
        }
        return typed;
    }

    /** A condition that is not temporal. */
    static Typed condition(Expression place, Typed typed) {
        if (formula(place, typed).type() == Type.FORMULA) {
            throw mismatch(
                    place, "a plain condition", typed, "combine temporal formulas with and, or, not and implies");
        }
        return typed;
    }

    static Typed time(Expression place, Typed typed) {
        if (!typed.type().isNumeric() || (typed.type() == Type.NUMBER && !typed.isZero())) {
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
    static Type common(Expression place, List<Typed> numbers) {
        Set<Type> types = numbers.stream()
                .filter(number -> !number.isZero() || number.type() == Type.TIME)
                .map(Typed::type)
                .collect(Collectors.toSet());
        if (types.contains(Type.TIME) && types.contains(Type.NUMBER)) {
            throw new Problem(
                    place,
                    CODE,
                    "this mixes a time with a number that is none",
                    "give both a unit (s or ms), or neither");
        }
        return Stream.of(Type.TIMED, Type.NUMBER, Type.UNITLESS, Type.TIME)
                .filter(types::contains)
                .findFirst()
                .orElse(Type.NUMBER);
    }

    /** The type of a product, a quotient or a function of numbers. */
    static Type derived(List<Typed> numbers) {
        if (numbers.stream().anyMatch(number -> number.type().involvesTime())) {
            return Type.TIMED;
        }
        return numbers.stream().anyMatch(number -> number.type() == Type.UNITLESS) ? Type.UNITLESS : Type.NUMBER;
    }

    static Problem mismatch(Expression place, String wanted, Typed found, String hint) {
        return new Problem(
                place,
                CODE,
                "expected " + wanted + ", but this is " + found.type().phrase(),
                hint);
    }
}
