package org.tspec.semantics.formula;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.TimeWindow;
import org.tspec.expression.Expr;
import org.tspec.expression.Metric;
import org.tspec.model.Expression;
import org.tspec.model.Reference;
import org.tspec.semantics.common.Elaboration;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.Builtins;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.semantics.expression.Values;

/** Type-checks and lowers the functions that give one figure of a run. Each may end with the two times of a window. */
final class Measures {
    private static final Map<Builtins, Metric> METRICS = Map.of(
            Builtins.OVERSHOOT, Metric.OVERSHOOT,
            Builtins.SETTLING_TIME, Metric.SETTLING_TIME,
            Builtins.RISE_TIME, Metric.RISE_TIME,
            Builtins.STEADY_STATE_ERROR, Metric.STEADY_STATE_ERROR,
            Builtins.RMS, Metric.RMS);

    private Measures() {}

    static Optional<Builtins> usedBy(Expression part) {
        return Builtins.usedBy(part).filter(METRICS::containsKey);
    }

    static TypedValue call(Reference call, Builtins builtin, Elaboration elaboration) {
        elaboration.context().requireSignals(call, builtin.word());
        Metric metric = Objects.requireNonNull(METRICS.get(builtin));
        List<Expression> arguments = call.getArguments();
        int required = builtin.parameters().size();
        if (arguments.size() != required + 2) {
            TypeRules.requireArity(call, builtin);
        }
        List<TypedValue> signals = arguments.stream()
                .limit(metric == Metric.RMS ? 1 : 2)
                .map(argument -> TypeRules.number(argument, elaboration.scalar(argument)))
                .toList();
        ValueType ofSignals = TypeRules.common(call, signals);
        var measure = new Expr.Measure(
                metric,
                signals.stream().map(TypedValue::expr).toList(),
                metric == Metric.SETTLING_TIME ? percent(arguments.get(2)) : 0,
                arguments.size() == required
                        ? TimeWindow.REST_OF_RUN
                        : Values.window(call, arguments.get(required), arguments.getLast()));
        ValueType type = switch (metric) {
            case OVERSHOOT -> ValueType.NUMBER;
            case SETTLING_TIME, RISE_TIME -> ValueType.TIME;
            case STEADY_STATE_ERROR, RMS -> ofSignals;
        };
        return TypedValue.varying(type, measure);
    }

    private static double percent(Expression band) {
        double percent = Values.plainNumber(band, null);
        if (percent <= 0 || percent >= 100) {
            throw new SpecException(
                    band,
                    "out-of-range",
                    "a band cannot be " + Numbers.exact(percent) + " % of the step",
                    "give a number between 0 and 100, such as 2 or 5");
        }
        return percent;
    }
}
