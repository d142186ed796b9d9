package org.tspec.semantics.falsify;

import static org.tspec.semantics.common.SpecException.resolved;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.tspec.core.simulation.Interval;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.StepSize;
import org.tspec.falsify.SearchVariable;
import org.tspec.model.Constant;
import org.tspec.model.Duration;
import org.tspec.model.Expect;
import org.tspec.model.Falsify;
import org.tspec.model.Input;
import org.tspec.model.Statement;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.Timestep;
import org.tspec.model.VaryInput;
import org.tspec.model.VaryParameter;
import org.tspec.model.With;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.ConstantRules;
import org.tspec.semantics.expression.ConstantSetter;
import org.tspec.semantics.expression.ExpectLookup;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.semantics.table.BaselineLookup;

/** A {@code vary} that names a constant. */
record VariedConstant(Falsify job, VaryInput vary, Constant constant) {
    static List<VariedConstant> in(Falsify job) {
        return Body.all(job, VaryInput.class)
                .filter(vary -> vary.getInput() instanceof Constant constant && !constant.eIsProxy())
                .map(vary -> new VariedConstant(job, vary, (Constant) vary.getInput()))
                .toList();
    }

    String name() {
        return constant.getName();
    }

    Interval range() {
        return StaticValue.interval(vary.getRange());
    }

    private ValueType type() {
        return StaticValue.typeOf(vary.getRange());
    }

    /** Times that lie between the same two samples mostly give the same run, so a time takes whole timesteps if it can. */
    private StepSize spacing() {
        StepSize step = SystemLookup.stepOf(job);
        return range().halfWidth() >= step.seconds() ? step : StepSize.NANOSECOND;
    }

    SearchVariable variation() {
        if (type() != ValueType.TIME) {
            return new SearchVariable.Parameter(name(), SearchVariable.Domain.of(range()));
        }
        StepSize step = spacing();
        DoubleFunction<String> spelling = seconds -> step.formatAt(Math.round(seconds / step.seconds()));
        return new SearchVariable.Parameter(
                name(), new SearchVariable.Domain(range(), step.seconds(), List.of(), spelling));
    }

    /** The constant's one field at a value. */
    Map<String, TypedValue> at(double value) {
        double exact = type() == ValueType.TIME ? StepSize.exactSeconds(value) : value;
        return Map.of(ConstantRules.WHOLE, TypedValue.literal(type(), exact));
    }

    /** As in {@code hold = 2 s}. */
    String describe(double value) {
        return name() + " = " + variation().domain().spelling().apply(value);
    }

    /** The statement by which a test gives it a value. */
    String statement(double value) {
        return "sweep " + SpecPrinter.name(name()) + " in {"
                + variation().domain().spelling().apply(value) + "}";
    }

    /** Whether some statements of the job use it, or the systems that they run. */
    boolean isUsedBy(List<? extends Statement> statements) {
        Stream<EObject> parts = Streams.concat(
                statements.stream(),
                statements.stream()
                        .filter(Expect.class::isInstance)
                        .map(expect -> ExpectLookup.condition((Expect) expect)),
                systems().flatMap(system -> Body.all(system, Statement.class)));
        return ConstantRules.usedBy(parts).contains(constant);
    }

    private Stream<SystemDeclaration> systems() {
        return Stream.concat(Stream.of(resolved(job.getSystem())), BaselineLookup.peers(job).stream());
    }

    /** Throws its first mistake. */
    void check() {
        String subject = "'" + name() + "'";
        if (vary.getPeriod() != null || vary.isFree() || vary.isLinear() || vary.getRate() != null) {
            throw Problem.MISPLACED.at(
                    vary, subject + " is a constant, and has one value in each run", "give it nothing but a range");
        }
        if (vary.getRange() == null) {
            throw Problem.MISSING_RANGE.at(
                    vary,
                    "the constant " + subject + " has no range to vary in",
                    "give it one, as in: vary " + SpecPrinter.name(name()) + " in [0, 1]");
        }
        if (!ConstantSetter.isAlike(ConstantRules.values(constant), at(range().high()))) {
            throw Problem.TYPE.at(
                    vary.getRange(),
                    "this is not the kind of value that " + subject + " has",
                    "vary a number or a time, and write the range with the unit of the declared value");
        }
        if (type() == ValueType.TIME && range().halfWidth() > 0 && range().halfWidth() < 1e-9) {
            throw Problem.OUT_OF_RANGE.at(
                    vary.getRange(),
                    "times are whole nanoseconds, and this range is " + Numbers.brief(2 * range().halfWidth())
                            + " s wide",
                    "widen it");
        }
        Stream<EObject> frame = Streams.concat(
                Stream.of(Duration.class, VaryInput.class, VaryParameter.class, With.class)
                        .flatMap(kind -> Body.all(job, kind)),
                systems().flatMap(system -> Body.all(system, Timestep.class)),
                Body.all(resolved(job.getSystem()), Input.class).flatMap(input -> Stream.ofNullable(input.getRange())));
        if (ConstantRules.usedBy(frame).contains(constant)) {
            throw Problem.CYCLE.at(
                    vary,
                    subject + " is used in the duration, the timestep, an option or a range, which all runs share",
                    "use another constant there");
        }
        if (!isUsedBy(job.getStatements())) {
            throw Problem.UNUSED.at(
                    vary,
                    "neither this job nor its system uses " + subject + ", so it changes nothing",
                    "use it in a set, a drive, a sequence or an expectation, or remove this statement");
        }
    }
}
