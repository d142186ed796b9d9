package org.tspec.semantics.expression;

import java.util.List;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.expression.Expr;
import org.tspec.expression.MathFunction;
import org.tspec.expression.Quantity;
import org.tspec.model.Reference;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;

/** Type-checks and lowers the calls of {@link Builtins}, given their arguments. */
final class FunctionRules {
    private FunctionRules() {}

    static TypedValue call(Reference call, Builtins builtin, List<TypedValue> arguments) {
        List<String> parameters = builtin.parameters();
        for (int index = 0; index < arguments.size(); index++) {
            if (index < parameters.size() && parameters.get(index).startsWith("t")) {
                TypeRules.time(call.getArguments().get(index), arguments.get(index));
            } else {
                TypeRules.number(call.getArguments().get(index), arguments.get(index));
            }
        }
        requireOrdered(call, builtin, arguments);
        List<Expr> operands = arguments.stream().map(TypedValue::expr).toList();
        Expr expr = builtin == Builtins.CLAMP
                ? new Expr.Call(
                        MathFunction.MIN,
                        List.of(
                                new Expr.Call(MathFunction.MAX, List.of(operands.get(0), operands.get(1))),
                                operands.getLast()))
                : new Expr.Call(builtin.function(), operands);
        Quantity first = arguments.getFirst().quantity();
        return switch (builtin) {
            case STEP, PULSE -> TypedValue.varying(ValueType.NUMBER, expr).as(Quantity.WHOLE);
            case RAMP -> TypedValue.varying(ValueType.NUMBER, expr);
            case RATE ->
                TypedValue.varying(TypeRules.derived(arguments), expr)
                        .as(
                                first.unit().isEmpty()
                                        ? Quantity.UNKNOWN
                                        : Quantity.in(
                                                (first.unit().contains("/") ? "(" + first.unit() + ")" : first.unit())
                                                        + "/s"));
            case DELAY -> TypedValue.varying(arguments.getFirst().type(), expr).as(first);
            case ABS, MIN, MAX, CLAMP ->
                TypedValue.of(TypeRules.common(call, arguments), expr, arguments)
                        .as(TypeRules.quantity(arguments));
            case SIN, COS, EXP, LOG, TANH, ATAN2 -> TypedValue.of(ValueType.NUMBER, expr, arguments);
            case SIGN -> TypedValue.of(ValueType.NUMBER, expr, arguments).as(Quantity.WHOLE);
            case FLOOR, ROUND ->
                TypedValue.of(TypeRules.derived(arguments), expr, arguments)
                        .as(new Quantity(first.unit(), true, EnumerationType.NONE));
            case SQRT, POW -> TypedValue.of(TypeRules.derived(arguments), expr, arguments);
            default -> throw new IllegalArgumentException(builtin + " is no function of samples");
        };
    }

    private static void requireOrdered(Reference call, Builtins builtin, List<TypedValue> arguments) {
        TypedValue last = arguments.getLast();
        if (builtin == Builtins.DELAY && last.constant() && last.value() < 0) {
            throw Problem.OUT_OF_RANGE.at(
                    call.getArguments().getLast(), "a delay cannot be negative", "delay the other signal instead");
        }
        if (builtin == Builtins.CLAMP
                && last.constant()
                && arguments.get(1).constant()
                && last.value() < arguments.get(1).value()) {
            throw Problem.EMPTY_RANGE.at(call, "the lower limit is above the upper", "write clamp(x, low, high)");
        }
        boolean spans = builtin == Builtins.RAMP || builtin == Builtins.PULSE;
        if (spans
                && last.constant()
                && arguments.getFirst().constant()
                && last.value() < arguments.getFirst().value()) {
            throw Problem.EMPTY_RANGE.at(
                    call, "this " + builtin.word() + " ends before it starts", "give the start first, then the end");
        }
    }
}
