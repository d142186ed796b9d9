package org.tspec.semantics.expression;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Times;
import org.tspec.expression.Expr;
import org.tspec.expression.Quantity;
import org.tspec.model.Constant;
import org.tspec.model.Declaration;
import org.tspec.model.EnumerationItem;
import org.tspec.model.Expression;
import org.tspec.model.Job;
import org.tspec.model.ModelPackage;
import org.tspec.model.Reference;
import org.tspec.semantics.common.Environment;
import org.tspec.semantics.common.Expansion;
import org.tspec.semantics.common.ExpressionSite;
import org.tspec.semantics.common.LanguageFeature;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;

/** Constants, items of enumerations, {@code pi}, {@code time} and {@code duration}. It declares all {@link Builtins}. */
public final class CoreFeature implements LanguageFeature {
    @Override
    public void checkDeclaration(Declaration declaration, ProblemReporter reporter) {
        if (declaration instanceof Constant constant) {
            reporter.attempt(() -> ConstantRules.check(constant));
        }
    }

    @Override
    public List<Builtins> builtins() {
        return List.of(Builtins.values());
    }

    @Override
    public Optional<String> noun(EClass kind) {
        return kind.equals(ModelPackage.Literals.CONSTANT) ? Optional.of("constant") : Optional.empty();
    }

    @Override
    public Optional<Set<String>> fields(Expression expression) {
        return expression instanceof Reference use
                        && use.getTarget() instanceof Constant constant
                        && !constant.eIsProxy()
                ? Optional.of(ConstantRules.fields(constant))
                : Optional.empty();
    }

    @Override
    public Optional<TypedValue> lower(Expression expression, @Nullable String field, ExpressionSite site) {
        if (expression instanceof Reference use && use.getTarget() instanceof Constant constant) {
            return Optional.of(ConstantRules.value(use, constant, field));
        }
        if (expression instanceof Reference use && use.getTarget() instanceof EnumerationItem item) {
            return Optional.of(TypedValue.word(ValueType.ITEM, item.getName()));
        }
        if (Builtins.PI.isUsedBy(expression)) {
            return Optional.of(TypedValue.literal(ValueType.NUMBER, Math.PI));
        }
        if (Builtins.TIME.isUsedBy(expression)) {
            site.context().requireTime(expression, Builtins.TIME.word());
            return Optional.of(
                    TypedValue.varying(ValueType.TIMED, new Expr.Time()).as(Quantity.SECONDS));
        }
        return Builtins.DURATION.isUsedBy(expression) ? Optional.of(duration(expression, site)) : Optional.empty();
    }

    static TypedValue duration(Expression use, ExpressionSite site) {
        Job job = site.job();
        if (job != null) {
            return TypedValue.literal(ValueType.TIME, Times.seconds(StaticValue.durationOf(job)));
        }
        if (Environment.isShared(use)
                || Stream.iterate(Expansion.current().orElse(null), Objects::nonNull, Expansion::outer)
                        .anyMatch(call -> Environment.isShared(call.use()))) {
            throw SpecException.elsewhere(); // It is checked in each job that expects it.
        }
        site.context().requireTime(use, Builtins.DURATION.word());
        return TypedValue.varying(ValueType.TIME, new Expr.Signal(Builtins.DURATION.word()));
    }
}
