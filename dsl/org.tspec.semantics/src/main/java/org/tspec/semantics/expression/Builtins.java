package org.tspec.semantics.expression;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.eclipse.emf.ecore.EObject;
import org.tspec.expression.MathFunction;
import org.tspec.expression.Metric;
import org.tspec.model.Builtin;
import org.tspec.model.Reference;
import org.tspec.semantics.common.BuiltinName;

/** The names and functions that belong to no one feature. Each function but {@code clamp} has the name of its {@link MathFunction} or {@link Metric}. */
public enum Builtins implements BuiltinName {
    TIME("time", "The simulated time, from 0."),
    DURATION("duration", "The duration of the job."),
    PI("pi", "3.14159..., half a turn in radians."),
    ABS("abs(x)", "The absolute value."),
    MIN("min(x, y, ...)", "The smallest of the values."),
    MAX("max(x, y, ...)", "The largest of the values."),
    FLOOR("floor(x)", "The largest whole number that is not above x."),
    SQRT("sqrt(x)", "The square root."),
    SIN("sin(x)", "The sine of an angle in radians."),
    COS("cos(x)", "The cosine of an angle in radians."),
    EXP("exp(x)", "e to the power of x."),
    LOG("log(x)", "The natural logarithm."),
    POW("pow(x, y)", "x to the power of y."),
    SIGN("sign(x)", "-1, 0 or 1."),
    ROUND("round(x)", "The nearest whole number. A half goes away from 0."),
    TANH("tanh(x)", "The hyperbolic tangent."),
    ATAN2("atan2(y, x)", "The angle of the point (x, y) in radians, from -pi to pi."),
    CLAMP("clamp(x, low, high)", "x, limited to the range from low to high."),
    STEP("step(t)", "0 before the time t, and 1 from then on."),
    RAMP("ramp(t1, t2)", "Rises evenly from 0 at t1 to 1 at t2."),
    PULSE("pulse(t1, t2)", "1 between t1 and t2, and 0 elsewhere."),
    DELAY("delay(a, t)", "The signal a, later by t in whole samples, with zeros in front."),
    RATE("rate(x)", "How fast x changes, per second."),
    OVERSHOOT(
            "overshoot(y, reference)",
            "How far y goes past its reference, in percent of the step. Two more times give a window."),
    SETTLING_TIME(
            "settlingTime(y, reference, percent)",
            "The time until y stays within a band around its reference, in percent of the step. Two more times give a window."),
    RISE_TIME(
            "riseTime(y, reference)",
            "The time that y takes from 10 % to 90 % of the step of its reference. Two more times give a window."),
    STEADY_STATE_ERROR(
            "steadyStateError(y, reference)",
            "The largest distance of y from its reference in the last fifth of a step response. Two more times give a window."),
    RMS("rms(x)", "The root mean square of x. Two more times give a window."),
    MEAN("mean(x)", "The mean of x over the run. Two more times give a window."),
    MAXIMUM("maximum(x)", "The largest value of x in the run. Two more times give a window."),
    MINIMUM("minimum(x)", "The smallest value of x in the run. Two more times give a window."),
    FINAL("final(x)", "The value of x at the end of the run. Two more times give a window.");

    private static final Map<String, Builtins> BY_WORD =
            Stream.of(values()).collect(Collectors.toMap(Builtins::word, builtin -> builtin));

    private final String signature;
    private final String help;

    Builtins(String signature, String help) {
        this.signature = signature;

        this.help = help;
    }

    /** The one of these that a part of a spec is a use of. */
    public static Optional<Builtins> usedBy(EObject part) {
        return part instanceof Reference use && use.getTarget() instanceof Builtin target
                ? Optional.ofNullable(BY_WORD.get(target.getName()))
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

    MathFunction function() {
        return MathFunction.valueOf(name());
    }

    boolean isTimeless() {
        return this == CLAMP || function().isTimeless();
    }

    /** Whether it gives one figure of a whole run. */
    public boolean isMetric() {
        return EnumUtils.isValidEnum(Metric.class, name());
    }
}
