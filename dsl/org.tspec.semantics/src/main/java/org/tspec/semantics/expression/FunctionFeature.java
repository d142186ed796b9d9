package org.tspec.semantics.expression;

import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;
import org.tspec.model.Declaration;
import org.tspec.model.Expression;
import org.tspec.model.FunctionDeclaration;
import org.tspec.model.FunctionParameter;
import org.tspec.model.Job;
import org.tspec.model.Named;
import org.tspec.model.Reference;
import org.tspec.model.Value;
import org.tspec.semantics.common.Definitions;
import org.tspec.semantics.common.Environment;
import org.tspec.semantics.common.Expansion;
import org.tspec.semantics.common.ExpressionSite;
import org.tspec.semantics.common.LanguageFeature;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.TypedValue;

/** The functions that a spec declares. They have no types of their own, so each call is checked as if it were written out. */
public final class FunctionFeature implements LanguageFeature {
    @Override
    public void checkDeclaration(Declaration declaration, ProblemReporter reporter) {
        if (declaration instanceof FunctionDeclaration function) {
            reporter.requireUniqueNames(function.getParameters().stream(), "parameter");
            reporter.attempt(
                    () -> Definitions.requireNoCycle(function, "a function cannot call itself; write the steps out"));
        }
    }

    @Override
    public Stream<? extends Named> localNames(EObject user, Class<? extends Named> kind) {
        FunctionDeclaration function = EcoreUtil2.getContainerOfType(user, FunctionDeclaration.class);
        return function == null || kind != Value.class || (user instanceof Reference use && use.isCall())
                ? Stream.empty()
                : function.getParameters().stream();
    }

    @Override
    public Optional<TypedValue> lower(Expression expression, @Nullable String field, ExpressionSite site) {
        return writtenOut(expression, site.job(), part -> site.field(part, field));
    }

    @Override
    public Optional<Set<String>> fields(Expression expression) {
        return writtenOut(expression, Environment.jobAt(expression), RecordShape::fields);
    }

    /** Does work on the body that a call stands for, or on the argument that a parameter does; none for other expressions. */
    public static <T> Optional<T> writtenOut(Expression expression, @Nullable Job job, Function<Expression, T> work) {
        if (!(expression instanceof Reference use) || use.getTarget().eIsProxy()) {
            return Optional.empty();
        }
        if (use.getTarget() instanceof FunctionDeclaration function) {
            TypeRules.requireArity(
                    use,
                    function.getName(),
                    function.getParameters().stream().map(Named::getName).toList());
            return Optional.of(Expansion.of(function, use, job, () -> work.apply(function.getValue())));
        }
        return use.getTarget() instanceof FunctionParameter parameter
                ? Optional.of(Expansion.ofArgument(parameter, work))
                : Optional.empty();
    }
}
