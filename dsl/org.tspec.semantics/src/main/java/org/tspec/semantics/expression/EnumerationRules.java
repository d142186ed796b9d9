package org.tspec.semantics.expression;

import org.tspec.core.simulation.EnumerationType;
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

    /** Between two items that have no numbers yet. The choice is elaborated again when it meets an enumeration. */
    static TypedValue choice(TypedValue condition, TypedValue whenTrue, TypedValue whenFalse) {
        if (condition.constant()) {
            return condition.value() != 0 ? whenTrue : whenFalse;
        }
        return TypedValue.varying(ValueType.ITEM, whenTrue.expr());
    }
}
