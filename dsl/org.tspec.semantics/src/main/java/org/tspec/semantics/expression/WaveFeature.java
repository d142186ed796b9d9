package org.tspec.semantics.expression;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tspec.expression.ArithmeticOperator;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Expr;
import org.tspec.expression.MathFunction;
import org.tspec.expression.Quantity;
import org.tspec.model.Expression;
import org.tspec.model.Reference;
import org.tspec.semantics.common.BuiltinName;
import org.tspec.semantics.common.ExpressionSite;
import org.tspec.semantics.common.LanguageFeature;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;

/** The test signals that are made of simpler functions of time. */
public final class WaveFeature implements LanguageFeature {
    public static final BuiltinName CHIRP = new BuiltinName.Global(
            "chirp(f1, f2)", "A sine whose frequency goes linearly from f1 to f2 Hz over the run.");
    public static final BuiltinName SQUARE =
            new BuiltinName.Global("square(t)", "+1 in the first half of each period t, and -1 in the second.");

    @Override
    public List<BuiltinName> builtins() {
        return List.of(CHIRP, SQUARE);
    }

    @Override
    public Optional<TypedValue> lower(Expression expression, @Nullable String field, ExpressionSite site) {
        return builtins().stream()
                .filter(wave -> wave.isUsedBy(expression))
                .findFirst()
                .map(wave -> {
                    var call = (Reference) expression;
                    site.context().requireTime(call, wave.word());
                    TypeRules.requireArity(call, wave);
                    return wave.equals(CHIRP) ? chirp(call, field, site) : square(call, field, site);
                });
    }

    /** The phase, in turns, is t (f1 + (f2 - f1) t / (2 duration)). */
    private static TypedValue chirp(Reference call, @Nullable String field, ExpressionSite site) {
        double from = frequency(call.getArguments().getFirst(), field);
        double to = frequency(call.getArguments().getLast(), field);
        Expr share = apply(
                ArithmeticOperator.DIVIDE,
                new Expr.Time(),
                CoreFeature.duration(call, site).expr());
        Expr meanAngularFrequency = apply(
                ArithmeticOperator.ADD,
                new Expr.Literal(2 * Math.PI * from),
                apply(ArithmeticOperator.MULTIPLY, new Expr.Literal(Math.PI * (to - from)), share));
        Expr angle = apply(ArithmeticOperator.MULTIPLY, meanAngularFrequency, new Expr.Time());
        return TypedValue.varying(ValueType.NUMBER, new Expr.Call(MathFunction.SIN, List.of(angle)));
    }

    /** In Hz. */
    public static double frequency(Expression argument, @Nullable String field) {
        double hertz = StaticValue.plainNumber(argument, field);
        if (hertz < 0) {
            throw Problem.OUT_OF_RANGE.at(argument, "a frequency cannot be negative", "give a number of Hz from 0");
        }
        return hertz;
    }

    private static TypedValue square(Reference call, @Nullable String field, ExpressionSite site) {
        Expression argument = call.getArguments().getFirst();
        TypedValue period = TypeRules.time(argument, site.field(argument, field));
        if (period.constant() && !(period.value() > 0)) {
            throw Problem.OUT_OF_RANGE.at(
                    argument, "a period must be more than zero", "give a time, as in: square(2 s)");
        }
        var firstHalf = new Expr.Comparison(
                ComparisonOperator.LESS,
                new Expr.Arithmetic(ArithmeticOperator.REMAINDER, new Expr.Time(), period.expr(), true),
                new Expr.Arithmetic(ArithmeticOperator.DIVIDE, period.expr(), new Expr.Literal(2), true));
        return TypedValue.varying(
                        ValueType.NUMBER, new Expr.Choice(firstHalf, new Expr.Literal(1), new Expr.Literal(-1)))
                .as(Quantity.WHOLE);
    }

    private static Expr apply(ArithmeticOperator operator, Expr left, Expr right) {
        return new Expr.Arithmetic(operator, left, right, false);
    }
}
