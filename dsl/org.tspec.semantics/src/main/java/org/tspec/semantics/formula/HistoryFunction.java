package org.tspec.semantics.formula;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Times;
import org.tspec.expression.Expr;
import org.tspec.expression.MathFunction;
import org.tspec.expression.Quantity;
import org.tspec.model.Builtin;
import org.tspec.model.Expression;
import org.tspec.model.Reference;
import org.tspec.semantics.common.BuiltinName;
import org.tspec.semantics.common.ExpressionSite;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.expression.TypeRules;

/** The functions that look at earlier samples. */
enum HistoryFunction implements BuiltinName {
    PREVIOUS("previous(x)", "x at the sample before. At time 0 it is x itself."),
    RISES("rises(p)", "The condition p holds, and did not at the sample before."),
    FALLS("falls(p)", "The condition p does not hold, and did at the sample before."),
    CHANGES("changes(x)", "x differs from its value at the sample before."),
    HELD_FOR("heldFor(p)", "The time for which the condition p has held without a break; 0 s where it does not hold."),
    COUNT("count(p)", "At how many samples the condition p has held. With a time after it, only in that last stretch."),
    INTEGRAL("integral(x)", "The integral of x over time, from time 0, by trapezoids.");

    private final String signature;
    private final String help;

    HistoryFunction(String signature, String help) {
        this.signature = signature;
        this.help = help;
    }

    static Optional<HistoryFunction> usedBy(Expression expression) {
        return expression instanceof Reference use
                        && use.getTarget() instanceof Builtin element
                        && LanguageFeatures.builtin(element) instanceof HistoryFunction function
                ? Optional.of(function)
                : Optional.empty();
    }

    @Override
    public String signature() {
        return signature;
    }

    @Override
    public String help() {
        return help;
    }

    TypedValue lower(Reference call, @Nullable String field, ExpressionSite site) {
        site.context().requireTime(call, word());
        if (this != COUNT || call.getArguments().size() != 2) {
            TypeRules.requireArity(call, this);
        }
        Expression place = call.getArguments().getFirst();
        TypedValue argument = site.field(place, field);
        boolean number = this == INTEGRAL
                || ((this == PREVIOUS || this == CHANGES) && !argument.type().isLogical());
        Expr operand = (number ? TypeRules.number(place, argument) : TypeRules.condition(place, argument)).expr();
        String unit = argument.quantity().unit();
        return switch (this) {
            case PREVIOUS ->
                apply(MathFunction.PREVIOUS, argument.type(), operand).as(argument.quantity());
            case RISES -> apply(MathFunction.RISES, ValueType.BOOLEAN, operand);
            case FALLS -> apply(MathFunction.RISES, ValueType.BOOLEAN, new Expr.Not(operand));
            case CHANGES -> apply(MathFunction.CHANGES, ValueType.BOOLEAN, operand);
            case HELD_FOR -> apply(MathFunction.HELD_FOR, ValueType.TIME, operand);
            case COUNT ->
                (call.getArguments().size() == 1
                                ? apply(MathFunction.COUNT, ValueType.NUMBER, operand)
                                : apply(
                                        MathFunction.COUNT,
                                        ValueType.NUMBER,
                                        operand,
                                        window(call.getArguments().getLast())))
                        .as(Quantity.WHOLE);
            // The integral of a plain number is a time.
            case INTEGRAL ->
                apply(MathFunction.INTEGRAL, ValueType.UNITLESS, operand)
                        .as(unit.isEmpty() ? Quantity.UNKNOWN : Quantity.in(unit + "*s"));
        };
    }

    private static Expr window(Expression length) {
        return new Expr.Literal(Times.seconds(StaticValue.nanos(length)));
    }

    private static TypedValue apply(MathFunction function, ValueType type, Expr... arguments) {
        return TypedValue.varying(type, new Expr.Call(function, List.of(arguments)));
    }
}
