package org.tspec.semantics.sequence;

import java.util.List;
import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;
import org.tspec.expression.Quantity;
import org.tspec.model.Drive;
import org.tspec.model.Expression;
import org.tspec.model.Sequence;
import org.tspec.model.Wait;
import org.tspec.semantics.common.BuiltinName;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.ExpressionSite;
import org.tspec.semantics.common.LanguageFeature;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;

/** The names in the steps of a sequence. */
public final class SequenceFeature implements LanguageFeature {
    static final ExpressionContext DRIVE = new ExpressionContext(
            ExpressionContext.Reach.TIME, "a drive in a sequence is a function of elapsed, time and constants");

    private static final BuiltinName ELAPSED =
            new BuiltinName.Global("elapsed", "In a sequence, the time since this drive or this wait began.");

    /** The signal that stands for it until its step is known. No name in a spec has a backtick. */
    static final String ELAPSED_SIGNAL = "`elapsed";

    @Override
    public List<BuiltinName> builtins() {
        return List.of(ELAPSED);
    }

    @Override
    public boolean excludes(EObject user, BuiltinName builtin) {
        return builtin.equals(ELAPSED) && EcoreUtil2.getContainerOfType(user, Sequence.class) == null;
    }

    @Override
    public Optional<ExpressionContext> contextIn(EObject part) {
        return switch (part.eContainer()) {
            case Sequence _ when part instanceof Drive -> Optional.of(DRIVE);
            case Wait wait when part.equals(wait.getCondition()) -> Optional.of(ExpressionContext.WAIT);
            case null, default -> Optional.empty();
        };
    }

    @Override
    public Optional<TypedValue> lower(Expression expression, @Nullable String field, ExpressionSite site) {
        if (!ELAPSED.isUsedBy(expression)) {
            return Optional.empty();
        }
        if (!site.context().equals(DRIVE) && !site.context().equals(ExpressionContext.WAIT)) {
            throw Problem.MISPLACED.at(
                    expression,
                    "'elapsed' cannot be used here",
                    "it belongs to a drive or a 'wait until' of a sequence; write: time");
        }
        return Optional.of(
                TypedValue.varying(ValueType.TIMED, site.signal(ELAPSED_SIGNAL)).as(Quantity.SECONDS));
    }
}
