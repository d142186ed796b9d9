package org.tspec.semantics.formula;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.TimeWindow;
import org.tspec.expression.Expr;
import org.tspec.expression.Metric;
import org.tspec.expression.Quantity;
import org.tspec.expression.SignedWindow;
import org.tspec.model.Expect;
import org.tspec.model.Expression;
import org.tspec.model.Job;
import org.tspec.model.NamedRequirement;
import org.tspec.model.Range;
import org.tspec.model.Reference;
import org.tspec.model.Temporal;
import org.tspec.model.Until;
import org.tspec.model.Whenever;
import org.tspec.semantics.common.BuiltinName;
import org.tspec.semantics.common.Environment;
import org.tspec.semantics.common.ExpressionSite;
import org.tspec.semantics.common.LanguageFeature;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.Builtins;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.ExpectLookup;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.syntax.ExpressionText;

/** The temporal operators, the functions that look back, the figures of a run, and the use of a named requirement. */
public final class FormulaFeature implements LanguageFeature {
    /** The mistakes of a test's formula. What is judged at time 0 is clear only once no parentheses are missing. */
    public static List<FormulaMistake> mistakesIn(Expression formula) {
        List<FormulaMistake> ambiguous = missingParenthesesIn(formula);
        // In a sequence a formula is judged at its moment, and elsewhere a part of one may be at any.
        boolean atTimeZero = formula.eContainer() instanceof NamedRequirement
                || (formula.eContainer() instanceof Expect expect && expect.eContainer() instanceof Job);
        return ambiguous.isEmpty() && atTimeZero
                ? new TimeZeroCheck(new ExpressionText(formula)).find(formula).toList()
                : ambiguous;
    }

    private static List<FormulaMistake> missingParenthesesIn(Expression formula) {
        return new ParenthesesCheck(new ExpressionText(formula)).find(formula).toList();
    }

    @Override
    public List<? extends BuiltinName> builtins() {
        return List.of(HistoryFunction.values());
    }

    @Override
    public Optional<TypedValue> lower(Expression expression, @Nullable String field, ExpressionSite site) {
        return switch (expression) {
            case Temporal temporal -> Optional.of(prefixed(temporal, site));
            case Until until -> Optional.of(infixed(until, site));
            case Whenever whenever -> {
                site.context().requireWholeRun(whenever, "whenever");
                yield Optional.of(ahead(new Expr.Whenever(
                        formula(whenever.getTrigger(), site.inCondition()).expr(),
                        formula(whenever.getResponse(), site).expr())));
            }
            case Reference use
            when use.getTarget() instanceof NamedRequirement requirement ->
                Optional.of(requirement(use, requirement, site));
            default ->
                Builtins.usedBy(expression)
                        .filter(Builtins::isMetric)
                        .map(measure -> measure((Reference) expression, measure, site))
                        .or(() -> HistoryFunction.usedBy(expression)
                                .map(function -> function.lower((Reference) expression, field, site)));
        };
    }

    private static TimeWindow window(Expression use, String operator, @Nullable Range range, ExpressionSite site) {
        if (ParenthesesCheck.looksBack(operator)) {
            site.context().requireTime(use, operator);
        } else {
            site.context().requireWholeRun(use, operator);
        }
        if (range != null && operator.equals("unless")) {
            throw Problem.MISPLACED.at(
                    range, "'unless' takes no window", "leave it out, or write: (P until[A, B] Q) or always[0 s, B] P");
        }
        return StaticValue.window(range);
    }

    private static TypedValue prefixed(Temporal temporal, ExpressionSite site) {
        TimeWindow window = window(temporal, temporal.getOperator(), temporal.getWindow(), site);
        TypedValue operand = formula(temporal.getOperand(), site);
        return switch (temporal.getOperator()) {
            case "always" -> ahead(new Expr.Always(window, operand.expr()));
            case "eventually" -> ahead(new Expr.Eventually(window, operand.expr()));
            default -> {
                Expr.Quantifier quantifier =
                        temporal.getOperator().equals("once") ? Expr.Quantifier.SOME : Expr.Quantifier.EVERY;
                yield TypedValue.varying(
                        operand.type(), new Expr.Within(quantifier, SignedWindow.behind(window), operand.expr()));
            }
        };
    }

    private static TypedValue infixed(Until until, ExpressionSite site) {
        TimeWindow window = window(until, until.getOperator(), until.getWindow(), site);
        TypedValue left = formula(until.getLeft(), site);
        TypedValue right = formula(until.getRight(), site);
        return switch (until.getOperator()) {
            case "until" -> ahead(new Expr.Until(window, left.expr(), right.expr()));
            case "unless" -> ahead(new Expr.Unless(left.expr(), right.expr()));
            default ->
                TypedValue.varying(
                        left.type() == ValueType.FORMULA ? left.type() : right.type(),
                        new Expr.Reach(SignedWindow.behind(window), left.expr(), right.expr()));
        };
    }

    private static TypedValue ahead(Expr formula) {
        return TypedValue.varying(ValueType.FORMULA, formula);
    }

    private static TypedValue formula(Expression operand, ExpressionSite site) {
        return TypeRules.formula(operand, site.scalar(operand));
    }

    /** Elaborates a requirement for a job. It may be right by itself and wrong there, which is reported at its use. */
    private static TypedValue requirement(Reference use, NamedRequirement requirement, ExpressionSite site) {
        Job job = site.job();
        if (job == null || !(use.eContainer() instanceof Expect expect) || expect.getLabel() != null) {
            throw Problem.MISPLACED.at(
                    use,
                    "'" + requirement.getName() + "' is a requirement, which is expected whole and under its own name",
                    "write in a job: expect " + SpecPrinter.name(requirement.getName()));
        }
        try {
            Expression condition = requirement.getCondition();
            return Environment.inJob(job, () -> TypeRules.formula(condition, site.scalar(condition)));
        } catch (SpecException problem) {
            throw problem.place() == null || isWrongByItself(requirement)
                    ? SpecException.elsewhere()
                    : ExpectLookup.atUse(expect, problem);
        }
    }

    private static boolean isWrongByItself(NamedRequirement requirement) {
        try {
            Elaborator.forSignals(null).formula(requirement.getCondition());
            return false;
        } catch (SpecException problem) {
            return problem.place() != null && !Environment.isInCase();
        }
    }

    /** A figure of a run may end with the two times of a window. */
    private static TypedValue measure(Reference call, Builtins builtin, ExpressionSite site) {
        site.context().requireWholeRun(call, builtin.word());
        Metric metric = Metric.valueOf(builtin.name());
        List<Expression> arguments = call.getArguments();
        int required = builtin.parameters().size();
        if (arguments.size() != required + 2) {
            TypeRules.requireArity(call, builtin);
        }
        List<TypedValue> signals = arguments.stream()
                .limit(metric.takesReference() ? 2 : 1)
                .map(argument -> TypeRules.number(argument, site.scalar(argument)))
                .toList();
        ValueType ofSignals = TypeRules.common(call, signals);
        var measure = new Expr.Measure(
                metric,
                signals.stream().map(TypedValue::expr).toList(),
                metric == Metric.SETTLING_TIME ? percent(arguments.get(2)) : 0,
                arguments.size() == required
                        ? TimeWindow.REST_OF_RUN
                        : StaticValue.window(call, arguments.get(required), arguments.getLast()));
        Quantity quantity = signals.getFirst().quantity();
        return switch (metric) {
            case OVERSHOOT -> TypedValue.varying(ValueType.NUMBER, measure).as(Quantity.in("%"));
            case SETTLING_TIME, RISE_TIME -> TypedValue.varying(ValueType.TIME, measure);
            case STEADY_STATE_ERROR, RMS, MEAN ->
                TypedValue.varying(ofSignals, measure).as(Quantity.in(quantity.unit()));
            case MAXIMUM, MINIMUM, FINAL ->
                TypedValue.varying(ofSignals, measure).as(quantity);
        };
    }

    private static double percent(Expression band) {
        double percent = StaticValue.plainNumber(band, null);
        if (percent <= 0 || percent >= 100) {
            throw Problem.OUT_OF_RANGE.at(
                    band,
                    "a band cannot be " + Numbers.exact(percent) + " % of the step",
                    "give a number between 0 and 100, such as 2 or 5");
        }
        return percent;
    }
}
