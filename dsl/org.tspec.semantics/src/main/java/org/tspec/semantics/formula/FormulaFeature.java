package org.tspec.semantics.formula;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.expression.Expr;
import org.tspec.model.Expect;
import org.tspec.model.Expression;
import org.tspec.model.Job;
import org.tspec.model.NamedRequirement;
import org.tspec.model.Reference;
import org.tspec.model.Temporal;
import org.tspec.model.Until;
import org.tspec.model.Whenever;
import org.tspec.semantics.common.Bindings;
import org.tspec.semantics.common.Elaboration;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.LanguageFeature;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.Expectations;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.semantics.expression.Values;
import org.tspec.syntax.ExpressionText;

/** The temporal operators, the figures of a run, and the use of a named requirement. */
public final class FormulaFeature implements LanguageFeature {
    /** The mistakes of a test's formula. What is judged at time 0 is clear only once no parentheses are missing. */
    public static List<FormulaMistake> mistakesIn(Expression formula) {
        var text = new ExpressionText(formula);
        List<FormulaMistake> ambiguous =
                new ParenthesesCheck(text).find(formula).toList();
        return ambiguous.isEmpty() ? new TimeZeroCheck(text).find(formula).toList() : ambiguous;
    }

    @Override
    public Optional<TypedValue> lower(Expression expression, @Nullable String field, Elaboration elaboration) {
        return switch (expression) {
            case Temporal _, Until _, Whenever _ ->
                Optional.of(TypedValue.varying(ValueType.FORMULA, temporal(expression, elaboration)));
            case Reference use
            when use.getTarget() instanceof NamedRequirement requirement ->
                Optional.of(requirement(use, requirement, elaboration));
            default ->
                Measures.usedBy(expression).map(measure -> Measures.call((Reference) expression, measure, elaboration));
        };
    }

    private static Expr formula(Expression operand, Elaboration elaboration) {
        return TypeRules.formula(operand, elaboration.scalar(operand)).expr();
    }

    private static Expr temporal(Expression expression, Elaboration elaboration) {
        String word = expression instanceof Temporal temporal
                ? temporal.getOperator()
                : expression instanceof Until ? "until" : "whenever";
        elaboration.context().requireSignals(expression, word);
        return switch (expression) {
            case Temporal temporal
            when word.equals("always") ->
                new Expr.Always(Values.window(temporal.getWindow()), formula(temporal.getOperand(), elaboration));
            case Temporal temporal ->
                new Expr.Eventually(Values.window(temporal.getWindow()), formula(temporal.getOperand(), elaboration));
            case Until until ->
                new Expr.Until(
                        Values.window(until.getWindow()),
                        formula(until.getLeft(), elaboration),
                        formula(until.getRight(), elaboration));
            case Whenever whenever ->
                new Expr.Whenever(
                        formula(whenever.getTrigger(), elaboration), formula(whenever.getResponse(), elaboration));
            default -> throw new IllegalArgumentException(expression.eClass().getName());
        };
    }

    /** Elaborates a requirement for a job. It may be right by itself and wrong there, which is reported at its use. */
    private static TypedValue requirement(Reference use, NamedRequirement requirement, Elaboration elaboration) {
        Job job = elaboration.job();
        if (job == null || !(use.eContainer() instanceof Expect expect) || expect.getLabel() != null) {
            throw new SpecException(
                    use,
                    "misplaced",
                    "'" + requirement.getName() + "' is a requirement, which is expected whole and under its own name",
                    "write in a job: expect " + SpecPrinter.name(requirement.getName()));
        }
        try {
            Expression condition = requirement.getCondition();
            return Bindings.inJob(job, () -> TypeRules.formula(condition, elaboration.scalar(condition)));
        } catch (SpecException problem) {
            throw problem.place() == null || isWrongByItself(requirement)
                    ? SpecException.elsewhere()
                    : Expectations.atUse(expect, problem);
        }
    }

    private static boolean isWrongByItself(NamedRequirement requirement) {
        try {
            new Elaborator(ExpressionContext.TEST_EXPECTATION, null).formula(requirement.getCondition());
            return false;
        } catch (SpecException problem) {
            return problem.place() != null && Bindings.constants().isEmpty();
        }
    }
}
