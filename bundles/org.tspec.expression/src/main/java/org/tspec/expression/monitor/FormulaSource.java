package org.tspec.expression.monitor;

import java.util.Optional;
import org.tspec.expression.Expr;
import org.tspec.expression.Quantity;

/** What a spec says of the parts of a formula, for messages. Parts are told apart by their identity. */
@FunctionalInterface
public interface FormulaSource {
    /** A part as the spec spells it, if it does. */
    Optional<String> spelling(Expr part);

    /** Of a comparison, that of its sides. */
    default Quantity quantity(Expr part) {
        return Quantity.UNKNOWN;
    }

    /** What it means that a trigger never held, for one that the spec does not spell. */
    default Optional<String> whyNever(Expr trigger) {
        return Optional.empty();
    }
}
