package org.tspec.semantics.check;

import java.util.Set;
import org.eclipse.emf.ecore.EObject;
import org.tspec.core.trace.StepSize;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.Variable;
import org.tspec.fmi.ssp.SspSystem;
import org.tspec.model.FmuInstance;
import org.tspec.model.Input;
import org.tspec.model.ModelPackage;
import org.tspec.model.Output;
import org.tspec.model.Port;
import org.tspec.model.Ssp;
import org.tspec.model.SspComponent;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.Timestep;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Values;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.Fmus;
import org.tspec.semantics.system.Ssps;
import org.tspec.semantics.system.SystemOptions;
import org.tspec.semantics.system.Systems;

/** A system, against its FMUs. */
public record SystemChecks(ProblemReporter reporter) {
    public void check(SystemDeclaration system) {
        reporter.requireUnique(
                Blocks.all(system, FmuInstance.class),
                instance -> "the name '" + instance.getName() + "'",
                "rename one");
        reporter.requireUnique(
                Blocks.all(system, Port.class), port -> "the name '" + port.getName() + "'", "rename one");
        reporter.requireUnique(
                Blocks.all(system, Input.class),
                input -> "an input for " + BlockChecks.nameOf(input.getBinding()),
                "remove one");
        reporter.requireUnique(Blocks.all(system, Timestep.class), _ -> "the timestep", "remove one");
        reporter.attempt(() -> {
            if (Systems.instances(system).findAny().isEmpty() && !Ssps.anyUnreadable(system)) {
                throw SpecException.incomplete(
                        system, "'" + system.getName() + "' has no FMU", "add one, as in: fmu plant = \"Plant.fmu\"");
            }
            Systems.step(system);
        });
        if (Options.on(system).in(SystemOptions.START_TIME).isEmpty()) {
            reporter.attempt(() -> Systems.startNanos(system));
        }
        reporter.each(Blocks.all(system, Ssp.class), ssp -> check(ssp, system));
        Systems.instances(system).forEach(instance -> check(instance, system));
        new ConnectionChecks(reporter).check(system);
        Blocks.all(system, Input.class).forEach(this::check);
        Blocks.all(system, Output.class).forEach(this::check);
        new BlockChecks(reporter).checkAssignments(system);
        new BlockChecks(reporter).checkOptions(system);
    }

    private void check(Ssp ssp, SystemDeclaration system) {
        SspSystem contents = Ssps.system(ssp);
        contents.warnings()
                .forEach(warning -> reporter.warn(new SpecException(
                        ssp,
                        ModelPackage.Literals.SSP__PATH,
                        "ssp",
                        warning,
                        "if that is not meant, correct the archive")));
        Systems.instances(system)
                .filter(instance -> !Systems.statementOf(instance).equals(ssp)
                        && contents.components().containsKey(instance.getName()))
                .findFirst()
                .ifPresent(duplicate -> {
                    throw new SpecException(
                            ssp,
                            "duplicate",
                            "this archive has a component '" + duplicate.getName() + "', and the system has another",
                            "rename one");
                });
    }

    private void check(FmuInstance instance, SystemDeclaration system) {
        reporter.attempt(() -> Fmus.archive(instance)
                .description()
                .warnings()
                .forEach(warning -> reporter.warn(new SpecException(
                        Systems.statementOf(instance),
                        "fmu-description",
                        "the FMU of '" + instance.getName() + "': " + warning,
                        "it is run all the same; if its results look wrong, export it again"))));
        reporter.attempt(() -> requireFixedSteps(instance, system));
        reporter.attempt(() -> checkDefaultStep(instance, system));
    }

    /** Only a warning: Simulink's FMUs reject such a step, but others take any constant one. */
    private void checkDefaultStep(FmuInstance instance, SystemDeclaration system) {
        FmuArchive fmu = SpecException.quietly(() -> Fmus.archive(instance));
        StepSize period = SpecException.quietly(() -> Systems.period(instance, system));
        fmu.doubtAboutStep(period)
                .ifPresent(doubt -> reporter.warn(new SpecException(
                        Systems.statementOf(instance),
                        "off-grid",
                        "the FMU of '" + instance.getName() + "' " + doubt,
                        "if it rejects the step, give a multiple")));
    }

    /** An FMU with a fixed internal step rejects any other, or silently skips steps. */
    private static void requireFixedSteps(FmuInstance instance, SystemDeclaration system) {
        StepSize period = Systems.period(instance, system);
        StepSize fixed = SpecException.quietly(() -> Fmus.archive(instance))
                .fmuInterface()
                .fixedStep()
                .orElse(period);
        if (!fixed.divides(period)) {
            String fitting = fixed.covering(period).format();
            boolean ownStepFits =
                    instance.getPeriod() == null && !(instance instanceof SspComponent) && period.divides(fixed);
            throw new SpecException(
                    instance.getPeriod() != null
                            ? instance.getPeriod()
                            : Blocks.first(system, Timestep.class)
                                    .<EObject>map(Timestep::getValue)
                                    .orElse(Systems.statementOf(instance)),
                    "off-grid",
                    "'" + instance.getName() + "' has a fixed step of " + fixed.format() + ", of which "
                            + period.format() + " is no multiple",
                    "give a multiple, such as " + fitting
                            + (ownStepFits ? ", or add 'every " + fitting + "' to its fmu statement" : ""));
        }
    }

    private void check(Input input) {
        reporter.attempt(() -> requireSignal(
                input,
                Fmus.variable(
                        input.getBinding(),
                        variable -> variable.causality() == Variable.Causality.INPUT,
                        "be driven",
                        "its inputs are")));
        if (input.getRange() != null) {
            reporter.attempt(() -> {
                if (Values.interval(input.getRange()).halfWidth() == 0) {
                    throw new SpecException(
                            input.getRange(),
                            "empty-range",
                            "this range is empty: its bounds are the same",
                            "widen it, or leave it out to keep searches off this input");
                }
            });
        }
    }

    private void check(Output output) {
        Set<Variable.Causality> given = Set.of(Variable.Causality.INPUT, Variable.Causality.PARAMETER);
        reporter.attempt(() -> {
            Variable variable = Fmus.variable(
                    output.getBinding(),
                    candidate -> !given.contains(candidate.causality()),
                    "be an output",
                    "choose from");
            requireSignal(output, variable);
        });
    }

    private static void requireSignal(Port port, Variable variable) {
        if (variable.type() == Variable.Type.STRING) {
            throw new SpecException(
                    port.getBinding(),
                    "type",
                    "'" + variable.name() + "' is text, which cannot be a signal",
                    "choose a number or a Boolean");
        }
    }
}
