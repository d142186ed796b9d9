package org.tspec.semantics.expression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tspec.expression.MathFunction;
import org.tspec.model.Builtin;
import org.tspec.model.ModelFactory;

/** The names and functions that the language provides. */
public enum Builtins {
    TIME("time"),
    DURATION("duration"),
    FALSIFICATION("falsification"),
    CONTROL_ERROR("controlError"),
    FITNESS("fitness"),
    TURN("turn"),
    CELL("cell"),
    ROW("row"),
    BEFORE("before"),
    AFTER("after"),
    ABS("abs(x)", MathFunction.ABS),
    MIN("min(x, y, ...)", MathFunction.MIN),
    MAX("max(x, y, ...)", MathFunction.MAX),
    FLOOR("floor(x)", MathFunction.FLOOR),
    SQRT("sqrt(x)", MathFunction.SQRT),
    SIN("sin(x)", MathFunction.SIN),
    COS("cos(x)", MathFunction.COS),
    EXP("exp(x)", MathFunction.EXP),
    STEP("step(t)", MathFunction.STEP),
    RAMP("ramp(t1, t2)", MathFunction.RAMP),
    PULSE("pulse(t1, t2)", MathFunction.PULSE),
    DELAY("delay(a, t)", MathFunction.DELAY),
    RATE("rate(x)", MathFunction.RATE),
    OVERSHOOT("overshoot(y, reference)"),
    SETTLING_TIME("settlingTime(y, reference, percent)"),
    RISE_TIME("riseTime(y, reference)"),
    STEADY_STATE_ERROR("steadyStateError(y, reference)"),
    RMS("rms(x)"),
    OUTPUT_UNDER("outputUnder(y, file)"),
    HEADROOM("headroom(a)");

    private final String signature;
    private final @Nullable MathFunction function;

    Builtins(String signature) {
        this(signature, null);
    }

    Builtins(String signature, @Nullable MathFunction function) {
        this.signature = signature;
        this.function = function;
    }

    /** New model elements for all of them, for names to link to. */
    public static List<Builtin> declare() {
        var declared = new ArrayList<Builtin>();
        for (Builtins builtin : values()) {
            declared.add(ModelFactory.eINSTANCE.createBuiltin());
            declared.getLast().setName(builtin.word());
        }
        return declared;
    }

    public static Builtins of(Builtin element) {
        return Arrays.stream(values())
                .filter(builtin -> builtin.word().equals(element.getName()))
                .findFirst()
                .orElseThrow();
    }

    public String word() {
        return isFunction() ? signature.substring(0, signature.indexOf('(')) : signature;
    }

    /** How it is written, as in {@code ramp(t1, t2)}. A parameter whose name starts with t is a time. */
    public String signature() {
        return signature;
    }

    /** Whether it is known only inside a user's {@code relation}. Elsewhere its word is free. */
    public boolean isOfRelation() {
        return this == CELL || this == ROW || this == BEFORE || this == AFTER;
    }

    public boolean isFunction() {
        return signature.endsWith(")");
    }

    /** The names of a function's parameters. The last is "..." if there may be more. */
    List<String> parameters() {
        return List.of(signature
                .substring(signature.indexOf('(') + 1, signature.length() - 1)
                .split(", "));
    }

    MathFunction function() {
        return Objects.requireNonNull(function, signature);
    }
}
