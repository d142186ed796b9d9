package org.tspec.semantics.system;

import java.util.List;
import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.tspec.core.option.OptionDefinition;
import org.tspec.model.Block;
import org.tspec.model.DerivedSignal;
import org.tspec.model.Expression;
import org.tspec.model.LogOutput;
import org.tspec.model.Port;
import org.tspec.model.Reference;
import org.tspec.model.SystemDeclaration;
import org.tspec.semantics.common.ExpressionSite;
import org.tspec.semantics.common.Inheritance;
import org.tspec.semantics.common.LanguageFeature;
import org.tspec.semantics.common.TypedValue;

/** The options of a system, and its signals in expressions. */
public final class SystemFeature implements LanguageFeature {
    @Override
    public Optional<List<OptionDefinition>> optionsOf(EObject owner) {
        return owner instanceof SystemDeclaration ? Optional.of(SystemOptions.ALL) : Optional.empty();
    }

    @Override
    public Optional<TypedValue> lower(Expression expression, @Nullable String field, ExpressionSite site) {
        return expression instanceof Reference use
                        && (use.getTarget() instanceof Port
                                || use.getTarget() instanceof LogOutput
                                || use.getTarget() instanceof DerivedSignal)
                ? Optional.of(SignalRules.use(use, use.getTarget(), site))
                : Optional.empty();
    }

    @Override
    public boolean lacksLocalNames(EObject user) {
        return !(user instanceof Block)
                && SystemLookup.around(user).filter(Inheritance::isBroken).isPresent();
    }
}
