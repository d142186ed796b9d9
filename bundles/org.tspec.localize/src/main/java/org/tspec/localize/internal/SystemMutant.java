package org.tspec.localize.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.tspec.core.simulation.Rewiring;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.localize.SystemElement;

/** One change to one part. What {@code amount} means depends on the kind. */
public record SystemMutant(SystemElement part, Kind kind, double amount) {
    /** What a mutant does. */
    enum Kind {
        /** Multiplies a parameter, or a connection's gain. */
        SCALE,
        /** Adds to a parameter, or to a connection's offset. */
        SHIFT,
        /** Gives a parameter a value. */
        SET,
        /** Negates a Boolean. */
        NEGATE,
        /** Adds seconds to a connection's delay. */
        DELAY,
        /** Undoes what the spec does to the part. */
        RESTORE
    }

    /** A parameter's value with this mutant. */
    double apply(SystemElement.Parameter parameter, double value) {
        double changed = switch (kind) {
            case SCALE -> value * amount + 0.0;
            case SHIFT -> value + amount;
            case SET -> amount;
            case NEGATE -> value == 0 ? 1 : 0;
            case RESTORE -> parameter.declared();
            case DELAY -> throw new IllegalStateException("a parameter has no delay");
        };
        return parameter.domain() == SystemElement.Domain.REAL ? changed : Math.rint(changed);
    }

    /** A subject's run with this mutant, over some values of parameters. */
    Stimulus on(EvaluatedCase subject, Map<String, Double> values) {
        return switch (part) {
            case SystemElement.Parameter parameter -> {
                var changed = new HashMap<>(values);
                changed.put(parameter.name(), apply(parameter, subject.valueOf(parameter)));
                yield subject.stimulus(changed, Map.of());
            }
            case SystemElement.Connection connection ->
                subject.stimulus(
                        values,
                        Map.of(
                                connection.target(),
                                rewiring(subject.replay().inputs().grid())));
        };
    }

    private Rewiring rewiring(Grid grid) {
        return switch (kind) {
            case SCALE -> new Rewiring(false, amount, 0, 0);
            case SHIFT -> new Rewiring(false, 1, amount, 0);
            case NEGATE -> new Rewiring(false, -1, 1, 0);
            case DELAY -> new Rewiring(false, 1, 0, (int) Math.rint(amount / grid.secondsAt(1)));
            case RESTORE -> new Rewiring(true, 1, 0, 0);
            case SET -> throw new IllegalStateException("a connection has no value of its own");
        };
    }

    /** In words. {@code values} are those that a parameter has in the cases. */
    String describe(Set<Double> values) {
        String times = "× " + brief(amount);
        String plus = (amount < 0 ? "- " : "+ ") + brief(Math.abs(amount));
        if (part instanceof SystemElement.Parameter parameter) {
            if (values.size() > 1 && kind != Kind.SET && kind != Kind.RESTORE) {
                return kind == Kind.NEGATE ? "negating it" : "its value " + (kind == Kind.SCALE ? times : plus);
            }
            double before = values.iterator().next();
            return spell(apply(parameter, before))
                    + (kind == Kind.RESTORE ? ", as the FMU declares," : "")
                    + (values.size() > 1 ? " in every case" : " instead of " + spell(before));
        }
        return switch (kind) {
            case SCALE -> amount == -1 ? "the opposite sign" : "its gain " + times;
            case SHIFT -> "its offset " + plus;
            case DELAY -> Times.format(Times.nanos(Math.abs(amount))) + (amount < 0 ? " less" : " more") + " delay";
            case NEGATE -> "negating it";
            case RESTORE, SET -> "passing the value on unchanged";
        };
    }

    private String spell(double value) {
        if (!(part instanceof SystemElement.Parameter parameter)) {
            return brief(value);
        }
        return parameter.domain() == SystemElement.Domain.BOOLEAN
                ? String.valueOf(value != 0)
                : brief(value)
                        + parameter
                                .enumeration()
                                .numbered(value)
                                .map(item -> " (" + item.name() + ")")
                                .orElse("");
    }

    private static String brief(double value) {
        return Numbers.exact(value == Math.rint(value) ? value : Numbers.rounded(value, 4));
    }
}
