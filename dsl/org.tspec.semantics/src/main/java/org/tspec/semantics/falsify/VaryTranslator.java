package org.tspec.semantics.falsify;

import static org.tspec.semantics.common.SpecException.quietly;
import static org.tspec.semantics.common.SpecException.resolved;

import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.tspec.core.simulation.Interval;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.StepSize;
import org.tspec.falsify.SearchVariable;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.model.Assignment;
import org.tspec.model.Drive;
import org.tspec.model.Falsify;
import org.tspec.model.Input;
import org.tspec.model.Range;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.VaryInput;
import org.tspec.model.VaryParameter;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.semantics.system.Wiring;

/** Translates {@code vary} statements, and finds the ways in which they could search less than they seem to. */
final class VaryTranslator {

    private static final int MOST_PIECES = 10_000;
    /** Of an input that varies freely. The search joins them to as few as it needs. */
    private static final int MOST_FREE_PIECES = 2000;

    private VaryTranslator() {}

    /** Those of a job that name an input, and not a constant. */
    static Stream<VaryInput> ofInputs(Falsify job) {
        return Body.all(job, VaryInput.class)
                .filter(vary -> vary.getInput() instanceof Input input && !input.eIsProxy());
    }

    private static Variable variable(VaryInput vary) {
        return FmuLookup.variableOf((Input) vary.getInput());
    }

    static Variable variable(VaryParameter vary) {
        return FmuLookup.variable(
                vary.getTarget(),
                variable -> variable.settable() && variable.type() != Variable.Type.STRING,
                "be varied",
                "vary one of");
    }

    /** Its own range, or else that of the input. A Boolean or an enumeration needs neither. */
    private static Interval range(VaryInput vary) {
        Variable variable = variable(vary);
        var input = (Input) vary.getInput();
        if (vary.getRange() != null) {
            return fitting(vary.getRange(), StaticValue.interval(vary.getRange()), variable);
        }
        if (input.getRange() != null) {
            return fitting(vary, quietly(() -> StaticValue.interval(input.getRange())), variable);
        }
        if (variable.type() == Variable.Type.BOOLEAN) {
            return new Interval(0, 1);
        }
        if (variable.enumeration().isPresent() && variable.min() <= variable.max()) {
            return fitting(vary, new Interval(variable.min(), variable.max()), variable);
        }
        throw Problem.MISSING_RANGE.at(
                vary,
                "the input '" + input.getName() + "' has no range to vary in",
                "give it one in the system, or here, as in: vary " + input.getName() + " in [0, 1]");
    }

    private static Interval range(VaryParameter vary) {
        Range range = vary.getRange();
        return fitting(range, StaticValue.interval(range), quietly(() -> variable(vary)));
    }

    private static Interval fitting(EObject place, Interval range, Variable variable) {
        if (place instanceof Range written
                && StaticValue.typeOf(written) == ValueType.TIME
                && FmuLookup.typeOf(variable) != ValueType.UNITLESS) {
            throw Problem.TYPE.at(place, "'" + variable.name() + "' is not a time", "leave out the unit");
        }
        if (variable.enumeration().isPresent()
                && variable.enumeration().valuesIn(range).isEmpty()) {
            throw Problem.NO_ITEM.at(
                    place,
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
            throw Problem.OUT_OF_RANGE.at(
                    place,
                    "'" + variable.name() + "' is of the type "
                            + variable.storage().fmi3Name()
                            + ", which cannot vary from " + Numbers.exact(range.low()) + " to "
                            + Numbers.exact(range.high()),
                    variable.type() == Variable.Type.BOOLEAN ? "write [0, 1]" : "give whole numbers that it can hold");
        }
        return range;
    }

    /** The length of a piece. Without {@code every} or {@code freely}, the whole run is one. */
    private static StepSize period(VaryInput vary) {
        var job = (Falsify) vary.eContainer();
        StepSize step = SystemLookup.stepOf(job);
        if (vary.isFree()) {
            long steps = step.firstRow(StaticValue.durationOf(job));
            long stride = LongStream.iterate(1, power -> 10 * power)
                    .flatMap(power -> LongStream.of(power, 2 * power, 5 * power))
                    .filter(round -> Math.ceilDiv(steps, round) <= MOST_FREE_PIECES)
                    .findFirst()
                    .orElseThrow();
            return new StepSize(Math.multiplyExact(step.numerator(), stride), step.denominator());
        }
        if (vary.getPeriod() == null) {
            // A rounded decimal step can put the last sample just past the duration.
            return StepSize.ofNanos(StaticValue.durationOf(job) + step.nanosAt(1));
        }
        StepSize period = StaticValue.step(vary.getPeriod());
        if (period.compareTo(step) < 0) {
            throw Problem.OUT_OF_RANGE.at(
                    vary.getPeriod(),
                    "this is shorter than the timestep of " + step.format(),
                    "lengthen it or shorten the timestep");
        }
        return period;
    }

    /** In the input's unit per second; infinite without {@code rate}. */
    private static double rate(VaryInput vary) {
        if (vary.getRate() == null) {
            return Double.POSITIVE_INFINITY;
        }
        double rate = StaticValue.plainNumber(vary.getRate(), null);
        if (rate <= 0) {
            throw Problem.OUT_OF_RANGE.at(
                    vary.getRate(),
                    "a rate limit cannot be " + Numbers.exact(rate),
                    "give the most that the input may rise or fall in a second, above 0");
        }
        return rate;
    }

    static SearchVariable variation(VaryInput vary) {
        return new SearchVariable.Input(
                vary.getInput().getName(),
                domain(variable(vary), range(vary)),
                period(vary),
                vary.isLinear(),
                rate(vary));
    }

    static SearchVariable variation(VaryParameter vary) {
        return new SearchVariable.Parameter(name(vary), domain(variable(vary), range(vary)));
    }

    static String name(VaryParameter vary) {
        return Wiring.endpoint(vary.getTarget()).name();
    }

    private static SearchVariable.Domain domain(Variable variable, Interval range) {
        return new SearchVariable.Domain(
                range,
                variable.type() == Variable.Type.REAL ? 0 : 1,
                variable.enumeration().valuesIn(range),
                variable.type() == Variable.Type.BOOLEAN ? value -> String.valueOf(value != 0) : Numbers::exact);
    }

    static void check(Falsify falsify, VaryParameter vary, ProblemReporter reporter) {
        reporter.attempt(() -> requireFree(falsify, vary));
        reporter.attempt(() -> range(vary));
    }

    static void check(Falsify falsify, VaryInput vary, ProblemReporter reporter) {
        reporter.attempt(() -> checkRange(vary, reporter));
        reporter.attempt(() -> {
            StepSize period = period(vary);
            long pieces = period.firstRow(StaticValue.durationOf(falsify));
            if (pieces > MOST_PIECES) {
                throw Problem.TOO_LARGE.at(
                        vary.getPeriod(),
                        "this makes " + pieces + " pieces, and the limit is " + MOST_PIECES,
                        "lengthen it, or write 'freely' in the place of 'every'");
            }
        });
        reporter.attempt(() -> {
            boolean smooth = Double.isFinite(rate(vary)) || vary.isLinear();
            if (smooth && variable(vary).type() != Variable.Type.REAL) {
                throw Problem.TYPE.at(
                        vary,
                        "'" + vary.getInput().getName() + "' takes whole numbers only, so it can only jump",
                        "leave out 'linear' and 'rate'");
            }
        });
        reporter.attempt(() -> {
            var input = (Input) vary.getInput();
            if (Body.withSteps(falsify, Drive.class).anyMatch(drive -> input.equals(drive.getInput()))) {
                throw Problem.DOUBLE_DRIVER.at(
                        vary, "'" + input.getName() + "' is both driven and varied", "remove one");
            }
        });
    }

    private static void checkRange(VaryInput vary, ProblemReporter reporter) {
        Interval range = range(vary);
        var input = (Input) vary.getInput();
        if (vary.getRange() != null && input.getRange() != null) {
            Interval declared = quietly(() -> StaticValue.interval(input.getRange()));
            if (range.low() < declared.low() || range.high() > declared.high()) {
                reporter.warn(Problem.OUT_OF_RANGE.at(
                        vary.getRange(),
                        "this leaves the range that the system gives '" + input.getName() + "'",
                        "narrow it, unless a counterexample may lie outside"));
            }
        }
    }

    /** A value that something else replaces would be searched to no effect. */
    private static void requireFree(Falsify falsify, VaryParameter vary) {
        variable(vary);
        Endpoint target = Wiring.endpoint(vary.getTarget());
        SystemDeclaration system = resolved(falsify.getSystem());
        String name = "'" + target.name() + "'";
        Wiring.inputFor(target, system).map(Input::getName).ifPresent(input -> {
            throw Problem.DOUBLE_DRIVER.at(
                    vary.getTarget(), name + " is the input '" + input + "'", "write: vary " + input);
        });
        if (Wiring.isConnected(target, system)) {
            throw Problem.DOUBLE_DRIVER.at(vary.getTarget(), name + " is connected", "vary what feeds the connection");
        }
        if (Body.all(falsify, Assignment.class).anyMatch(set -> Wiring.isSame(set.getTarget(), target))) {
            throw Problem.DOUBLE_DRIVER.at(vary.getTarget(), name + " is both set and varied", "remove one");
        }
    }
}
