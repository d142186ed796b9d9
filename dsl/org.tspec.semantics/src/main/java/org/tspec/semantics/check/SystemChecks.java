package org.tspec.semantics.check;

import static org.tspec.semantics.common.SpecException.quietly;

import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.StepSize;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.fmi.ssp.SspSystem;
import org.tspec.model.FmuInstance;
import org.tspec.model.Input;
import org.tspec.model.LogOutput;
import org.tspec.model.ModelPackage;
import org.tspec.model.Output;
import org.tspec.model.Port;
import org.tspec.model.Ssp;
import org.tspec.model.SspComponent;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.Timestep;
import org.tspec.model.Value;
import org.tspec.model.VariableReference;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Inheritance;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.SignalRules;
import org.tspec.semantics.system.SspLookup;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.semantics.system.SystemOptions;
import org.tspec.semantics.system.Wiring;

/** A system, against its FMUs. */
public record SystemChecks(ProblemReporter reporter) {
    public void check(SystemDeclaration system) {
        reporter.attempt(() -> Inheritance.check(system));
        Body.all(system, LogOutput.class)
                .forEach(output -> reporter.error(Problem.MISSING_STATEMENT.at(
                        output,
                        "this output names no variable, and '" + system.getName() + "' has no log",
                        "name one, as in: output " + SpecPrinter.name(output.getName()) + " = plant.y")));
        reporter.requireUniqueNames(Body.all(system, FmuInstance.class), "name");
        reporter.requireUniqueNames(
                Body.all(system, Value.class).filter(signal -> !(signal instanceof FmuInstance)), "name");
        reporter.requireUnique(
                Body.all(system, Input.class)
                        .flatMap(Wiring::targets)
                        .map(target -> target.equals(((Input) target.eContainer()).getBinding())
                                ? target.eContainer()
                                : target),
                part -> "an input for "
                        + BlockChecks.nameOf(
                                part instanceof Input input ? input.getBinding() : (VariableReference) part),
                "remove one");
        reporter.requireUnique(Body.all(system, Timestep.class), _ -> "the timestep", "remove one");
        reporter.attempt(() -> {
            if (SystemLookup.instances(system).findAny().isEmpty() && !FmuLookup.anyUnreadable(system)) {
                throw Problem.MISSING_STATEMENT.atName(
                        system, "'" + system.getName() + "' has no FMU", "add one, as in: fmu plant = \"Plant.fmu\"");
            }
            SystemLookup.step(system);
        });
        if (!Options.on(system).isGiven(SystemOptions.START_TIME)) {
            reporter.attempt(() -> SystemLookup.startNanos(system));
        }
        reporter.each(Body.all(system, Ssp.class), ssp -> check(ssp, system));
        SystemLookup.instances(system).forEach(instance -> check(instance, system));
        new ConnectionChecks(reporter).check(system);
        Body.all(system, Input.class).forEach(this::check);
        Body.all(system, Output.class).forEach(this::check);
        SignalRules.check(system, reporter);
        new BlockChecks(reporter).checkAssignments(system);
        new BlockChecks(reporter).checkOptions(system);
    }

    private void check(Ssp ssp, SystemDeclaration system) {
        SspSystem contents = SspLookup.contents(ssp);
        reporter.each(
                contents.conflicts().stream()
                        .filter(conflict -> !Wiring.isOverridden(conflict, system))
                        .limit(1),
                conflict -> refuse(conflict, ssp));
        for (String warning : contents.warnings()) {
            reporter.warn(Problem.SSP.at(
                    ssp, ModelPackage.Literals.SSP__PATH, warning, "if that is not meant, correct the archive"));
        }
        for (FmuInstance other : SystemLookup.instances(system).toList()) {
            if (!SystemLookup.statementOf(other).equals(ssp)
                    && contents.components().containsKey(other.getName())) {
                throw Problem.DUPLICATE.at(
                        ssp,
                        "this archive has a component '" + other.getName() + "', and the system has another",
                        "rename one");
            }
        }
    }

    private static void refuse(SspSystem.UnitConflict conflict, Ssp ssp) {
        Endpoint source = conflict.source();
        String target = spelling(conflict.target());
        throw Problem.UNIT.at(
                ssp,
                ModelPackage.Literals.SSP__PATH,
                conflict.problem().message(),
                conflict.problem().hint() + "; or state it yourself: "
                        + (source == null
                                ? "set " + target + " = VALUE"
                                : "connect " + spelling(source) + " -> " + target + " gain 1"));
    }

    private static String spelling(Endpoint end) {
        return SpecPrinter.variable(end.instance(), end.variable().name());
    }

    private void check(FmuInstance instance, SystemDeclaration system) {
        reporter.attempt(() -> {
            FmuArchive fmu = FmuLookup.archive(instance);
            EObject place = SystemLookup.statementOf(instance);
            String subject = "the FMU of '" + instance.getName() + "'";
            for (String warning : fmu.description().warnings()) {
                reporter.warn(Problem.FMU_DESCRIPTION.at(
                        place,
                        subject + ": " + warning,
                        "it is run all the same; if its results look wrong, export it again"));
            }
            // Only a warning: Simulink's FMUs reject such a step, but others take any constant one.
            fmu.doubtAboutStep(quietly(() -> SystemLookup.period(instance, system)))
                    .map(doubt -> Problem.OFF_GRID.at(
                            place, subject + " " + doubt, "if it rejects the step, give a multiple"))
                    .ifPresent(reporter::warn);
        });
        reporter.attempt(() -> requireFixedSteps(instance, system));
    }

    /** An FMU with a fixed internal step rejects any other, or silently skips steps. */
    private static void requireFixedSteps(FmuInstance instance, SystemDeclaration system) {
        StepSize period = SystemLookup.period(instance, system);
        StepSize fixed = quietly(() -> FmuLookup.archive(instance))
                .fmuInterface()
                .fixedStep()
                .orElse(period);
        if (!fixed.divides(period)) {
            String fitting = fixed.covering(period).format();
            boolean ownStepFits =
                    instance.getPeriod() == null && !(instance instanceof SspComponent) && period.divides(fixed);
            throw Problem.OFF_GRID.at(
                    instance.getPeriod() != null
                            ? instance.getPeriod()
                            : Body.first(system, Timestep.class)
                                    .<EObject>map(Timestep::getValue)
                                    .orElse(SystemLookup.statementOf(instance)),
                    "'" + instance.getName() + "' has a fixed step of " + fixed.format() + ", of which "
                            + period.format() + " is no multiple",
                    "give a multiple, such as " + fitting
                            + (ownStepFits ? ", or add 'every " + fitting + "' to its fmu statement" : ""));
        }
    }

    private void check(Input input) {
        reporter.each(
                Stream.concat(Wiring.bindings(input), Wiring.targets(input)).distinct(),
                target -> requireSignal(target, Variable::drivable, "be driven", "its inputs are"));
        reporter.each(input.getFurtherBindings().stream(), further -> requireAlike(input, further));
        reporter.attempt(() -> requireTerminals(input));
        reporter.attempt(() -> {
            if (input.getRange() != null
                    && StaticValue.interval(input.getRange()).halfWidth() == 0) {
                throw Problem.EMPTY_RANGE.at(
                        input.getRange(),
                        "this range is empty: its bounds are the same",
                        "widen it, or leave it out to keep searches off this input");
            }
        });
    }

    /** All the variables of an input get the same number, or the same quantity in their own units. */
    private static void requireAlike(Input input, VariableReference place) {
        Endpoint first = Wiring.endpointOf(input.getBinding());
        Endpoint further = Wiring.endpointOf(place);
        if (first.variable().type() != further.variable().type()) {
            throw Problem.TYPE.at(
                    place,
                    "'" + further.name() + "' is " + Wiring.phrase(further.variable()) + ", but '" + first.name()
                            + "' is " + Wiring.phrase(first.variable()),
                    "give each an input of its own");
        }
        Wiring.requireSameNumbers(first, further, place);
    }

    private void check(Output output) {
        Set<Variable.Causality> given = Set.of(Variable.Causality.INPUT, Variable.Causality.PARAMETER);
        reporter.attempt(() -> requireSignal(
                output.getBinding(), variable -> !given.contains(variable.causality()), "be an output", "choose from"));
        reporter.attempt(() -> requireTerminals(output));
    }

    private static void requireTerminals(Port port) {
        Wiring.bindings(port).forEach(Wiring::endpointOf);
        Wiring.terminals(port);
    }

    private static void requireSignal(VariableReference binding, Predicate<Variable> fit, String use, String cure) {
        Variable variable = FmuLookup.variable(binding, fit, use, cure);
        if (variable.type() == Variable.Type.STRING) {
            throw Problem.TYPE.at(
                    binding,
                    "'" + variable.name() + "' is text, which cannot be a signal",
                    "choose a number or a Boolean");
        }
    }
}
