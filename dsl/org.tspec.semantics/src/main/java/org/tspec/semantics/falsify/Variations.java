package org.tspec.semantics.falsify;

import org.eclipse.emf.ecore.EObject;
import org.tspec.core.simulation.Interval;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.StepSize;
import org.tspec.fmi.Variable;
import org.tspec.model.Falsify;
import org.tspec.model.Input;
import org.tspec.model.Range;
import org.tspec.model.VaryInput;
import org.tspec.model.VaryParameter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.semantics.expression.Values;
import org.tspec.semantics.system.Fmus;
import org.tspec.semantics.system.Systems;

/** The values in {@code vary} statements. Each throws a {@link SpecException} for one that is not allowed. */
final class Variations {
    private static final String OUT_OF_RANGE = "out-of-range";

    private Variations() {}

    static Variable variable(VaryInput vary) {
        return Fmus.variableOf(vary.getInput());
    }

    static Variable variable(VaryParameter vary) {
        return Fmus.variable(
                vary.getTarget(),
                variable -> variable.settable() && variable.type() != Variable.Type.STRING,
                "be varied",
                "vary one of");
    }

    /** Its own range, or else that of the input. A Boolean or an enumeration needs neither. */
    static Interval range(VaryInput vary) {
        Variable variable = variable(vary);
        Input input = vary.getInput();
        if (vary.getRange() != null) {
            return fitting(vary.getRange(), Values.interval(vary.getRange()), variable);
        }
        if (input.getRange() != null) {
            return fitting(vary, SpecException.quietly(() -> Values.interval(input.getRange())), variable);
        }
        if (variable.type() == Variable.Type.BOOLEAN) {
            return new Interval(0, 1);
        }
        if (variable.enumeration().isPresent() && variable.min() <= variable.max()) {
            return fitting(vary, new Interval(variable.min(), variable.max()), variable);
        }
        throw new SpecException(
                vary,
                "missing-range",
                "the input '" + input.getName() + "' has no range to vary in",
                "give it one in the system, or here, as in: vary " + input.getName() + " in [0, 1]");
    }

    static Interval range(VaryParameter vary) {
        Range range = vary.getRange();
        return fitting(range, Values.interval(range), SpecException.quietly(() -> variable(vary)));
    }

    private static Interval fitting(EObject place, Interval range, Variable variable) {
        if (place instanceof Range written
                && Values.typeOf(written) == ValueType.TIME
                && Fmus.typeOf(variable) != ValueType.UNITLESS) {
            throw new SpecException(
                    place, TypeRules.CODE, "'" + variable.name() + "' is not a time", "leave out the unit");
        }
        if (variable.enumeration().isPresent()
                && variable.enumeration().valuesIn(range).isEmpty()) {
            throw new SpecException(
                    place,
                    "no-item",
                    "'" + variable.name() + "' is an enumeration that has no item from " + Numbers.exact(range.low())
                            + " to " + Numbers.exact(range.high()),
                    "give a range with some of its items: "
                            + variable.enumeration().describe());
        }
        double low = Math.ceil(range.low());
        double high = Math.floor(range.high());
        if (variable.type() != Variable.Type.REAL
                && !(low <= high
                        && variable.storage().holds(low)
                        && variable.storage().holds(high))) {
            throw new SpecException(
                    place,
                    OUT_OF_RANGE,
                    "'" + variable.name() + "' is of the type "
                            + variable.storage().fmi3Name()
                            + ", which cannot vary from " + Numbers.exact(range.low()) + " to "
                            + Numbers.exact(range.high()),
                    variable.type() == Variable.Type.BOOLEAN ? "write [0, 1]" : "give whole numbers that it can hold");
        }
        return range;
    }

    /** The length of a piece. Without {@code every}, the whole run is one. */
    static StepSize period(VaryInput vary) {
        var job = (Falsify) vary.eContainer();
        StepSize step = SpecException.quietly(() -> Systems.step(SpecException.resolved(job.getSystem())));
        if (vary.getPeriod() == null) {
            // A rounded decimal step can put the last sample just past the duration.
            return StepSize.ofNanos(SpecException.quietly(() -> Values.durationNanos(job)) + step.nanosAt(1));
        }
        StepSize period = Values.step(vary.getPeriod());
        if (period.compareTo(step) < 0) {
            throw new SpecException(
                    vary.getPeriod(),
                    OUT_OF_RANGE,
                    "this is shorter than the timestep of " + step.format(),
                    "lengthen it or shorten the timestep");
        }
        return period;
    }

    /** In the input's unit per second; infinite without {@code rate}. */
    static double rate(VaryInput vary) {
        if (vary.getRate() == null) {
            return Double.POSITIVE_INFINITY;
        }
        double rate = Values.plainNumber(vary.getRate(), null);
        if (rate <= 0) {
            throw new SpecException(
                    vary.getRate(),
                    OUT_OF_RANGE,
                    "a rate limit cannot be " + Numbers.exact(rate),
                    "give the most that the input may rise or fall in a second, above 0");
        }
        return rate;
    }
}
