package org.tspec.semantics.expression;

import java.util.IdentityHashMap;
import java.util.Optional;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.expression.Expr;
import org.tspec.expression.Quantity;
import org.tspec.expression.monitor.FormulaSource;
import org.tspec.model.Expression;
import org.tspec.model.FunctionDeclaration;
import org.tspec.model.Reference;
import org.tspec.semantics.common.TypedValue;
import org.tspec.syntax.SourceText;

/** The parts of a spec that the lowered parts of a formula come from. */
public final class PartOrigins implements FormulaSource {
    private final IdentityHashMap<Expr, Expression> origins = new IdentityHashMap<>();
    private final IdentityHashMap<Expr, Quantity> quantities = new IdentityHashMap<>();
    private final IdentityHashMap<Expr, String> triggers = new IdentityHashMap<>();

    /**
     * A derived number goes by its name, and a derived condition by its definition, which can be explained. The text of a
     * function speaks of its parameters, so its parts go by the call.
     */
    void add(TypedValue lowered, Expression origin) {
        quantities.put(lowered.expr().withMargin(), lowered.quantity());
        if (EcoreUtil2.getContainerOfType(origin, FunctionDeclaration.class) != null) {
            return;
        }
        if (origin instanceof Reference && lowered.type().isNumeric()) {
            origins.put(lowered.expr(), origin);
        } else {
            origins.putIfAbsent(lowered.expr(), origin);
        }
    }

    /** For a comparison that no spec spells. */
    public void addQuantity(Expr comparison, Quantity quantity) {
        quantities.put(comparison, quantity);
    }

    /** Says what it means if a trigger that no spec spells never holds. */
    public void addTrigger(Expr trigger, String whyNever) {
        triggers.put(trigger, whyNever);
    }

    @Override
    public Optional<String> spelling(Expr part) {
        return Optional.ofNullable(origins.get(part)).map(SourceText::text);
    }

    @Override
    public Quantity quantity(Expr part) {
        return quantities.getOrDefault(part, Quantity.UNKNOWN);
    }

    @Override
    public Optional<String> whyNever(Expr trigger) {
        return Optional.ofNullable(triggers.get(trigger));
    }
}
