package org.tspec.semantics.expression;

import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.trace.Numbers;
import org.tspec.expression.Expr;
import org.tspec.expression.Quantity;
import org.tspec.model.Expression;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;

/** The items of enumerations in expressions. */
final class EnumerationRules {
    private EnumerationRules() {}

    /** The number of an item. It keeps its name, for the names of cases. */
    static TypedValue numbered(Expression place, String name, EnumerationType enumeration) {
        EnumerationType.Item item = enumeration
                .named(name)
                .orElseThrow(() -> Problem.NO_ITEM.at(
                        place,
                        "'" + name + "' is an item of another enumeration",
                        "choose from " + enumeration.describe()));
        return new TypedValue(
                ValueType.NUMBER, new Expr.Literal(item.value()), true, name, new Quantity("", true, enumeration));
    }

    /** Refuses to compare an enumeration with what can never be the same item. A variable without a value yet may be 0. */
    static void requireComparable(Expression place, TypedValue value, TypedValue other) {
        EnumerationType own = value.quantity().enumeration();
        if (own.isPresent() && other.constant() && !other.isZero() && !own.has(other.value())) {
            throw Problem.NO_ITEM.at(
                    place,
                    "this enumeration has no item with the value " + Numbers.exact(other.value()),
                    "choose from " + own.describe());
        }
        own.clashWith(other.quantity().enumeration()).ifPresent(item -> {
            throw Problem.TYPE.at(
                    place,
                    "these are two enumerations, in which " + item.name() + " has different numbers",
                    "compare each with an item, as in: (a == " + item.name() + ") == (b == " + item.name() + ")");
        });
    }

    /** Between two items that have no numbers yet. The choice is elaborated again when it meets an enumeration. */
    static TypedValue choice(TypedValue condition, TypedValue whenTrue, TypedValue whenFalse) {
        if (condition.constant()) {
            return condition.value() != 0 ? whenTrue : whenFalse;
        }
        return TypedValue.varying(ValueType.ITEM, whenTrue.expr());
    }
}
