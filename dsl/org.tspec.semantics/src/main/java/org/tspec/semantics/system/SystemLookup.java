package org.tspec.semantics.system;

import static org.tspec.semantics.common.SpecException.quietly;
import static org.tspec.semantics.common.SpecException.resolved;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.model.Block;
import org.tspec.model.Expression;
import org.tspec.model.FmuInstance;
import org.tspec.model.NamedRequirement;
import org.tspec.model.Port;
import org.tspec.model.SspComponent;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.model.Timestep;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Environment;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.log.LogLookup;
import org.tspec.semantics.option.Options;

/** What a {@code system} declaration amounts to. */
public final class SystemLookup {

    private SystemLookup() {}

    /** The system that holds an element, or that its job runs on. */
    public static Optional<SystemDeclaration> around(EObject element) {
        return switch (EcoreUtil2.getContainerOfType(element, Block.class)) {
            case SystemDeclaration system -> Optional.of(system);
            case SystemJob job -> Optional.ofNullable(job.getSystem()).filter(system -> !system.eIsProxy());
            case null, default ->
                Optional.ofNullable(EcoreUtil2.getContainerOfType(element.eContainer(), NamedRequirement.class))
                        .map(NamedRequirement::getSystem)
                        .filter(system -> !system.eIsProxy());
        };
    }

    /** Those of its {@code fmu} statements, and the components of its SSP archives. */
    public static Stream<FmuInstance> instances(SystemDeclaration system) {
        return Stream.concat(Body.all(system, FmuInstance.class), SspLookup.components(system));
    }

    /** The statement that brings an instance into its system. */
    public static EObject statementOf(FmuInstance instance) {
        return instance instanceof SspComponent component ? component.getOrigin() : instance;
    }

    /** The communication step: the declared one, or else the smallest that an instance has or its FMU proposes. */
    public static StepSize step(SystemDeclaration system) {
        return Environment.cached(List.of(StepSize.class, system), system, () -> findStep(system));
    }

    private static StepSize findStep(SystemDeclaration system) {
        Optional<Timestep> declared = Body.first(system, Timestep.class);
        if (declared.isPresent()) {
            return StaticValue.step(declared.get().getValue());
        }
        if (LogLookup.isLog(system)) {
            return LogLookup.defaultStep(system);
        }
        if (FmuLookup.anyUnreadable(system)) {
            throw SpecException.elsewhere();
        }
        return instances(system)
                .flatMap(instance -> quietly(() -> instance.getPeriod() == null
                        ? FmuLookup.archive(instance).description().step().stream()
                        : Stream.of(StaticValue.step(instance.getPeriod()))))
                .min(Comparator.naturalOrder())
                .orElseThrow(() -> Problem.MISSING_STATEMENT.atName(
                        system,
                        "'" + system.getName() + "' has no timestep, and no FMU of it proposes one",
                        "add one, as in: timestep 10 ms"));
    }

    /** What the FMUs' clock shows at time 0: the option, or else the start time on which those that propose one agree. */
    public static long startNanos(SystemDeclaration system) {
        if (Options.on(system).isGiven(SystemOptions.START_TIME)) {
            return Times.clockNanos(Options.on(system).number(SystemOptions.START_TIME));
        }
        var proposers = new TreeMap<Long, String>();
        instances(system)
                .forEach(instance -> quietly(() -> proposedStartNanos(instance))
                        .ifPresent(start -> proposers.putIfAbsent(start, instance.getName())));
        if (proposers.size() > 1) {
            throw Problem.START_TIME.at(
                    statementOf(instances(system).findFirst().orElseThrow()),
                    "the FMUs of '" + system.getName() + "' share one clock, but propose different start times: "
                            + Hints.list(proposers.entrySet().stream()
                                    .map(entry -> Times.format(entry.getKey()) + " for '" + entry.getValue() + "'")
                                    .toList()),
                    "choose one; for the earliest, add before this: with startTime = "
                            + Times.format(proposers.firstKey()));
        }
        return proposers.isEmpty() ? 0 : proposers.firstKey();
    }

    private static OptionalLong proposedStartNanos(FmuInstance instance) {
        OptionalDouble ofArchive = instance instanceof SspComponent component
                ? SspLookup.contents(component.getOrigin()).startTime()
                : OptionalDouble.empty();
        return ofArchive.isPresent()
                ? OptionalLong.of(Times.clockNanos(ofArchive.getAsDouble()))
                : FmuLookup.archive(instance).startNanos();
    }

    /** The step of a job's system, whose own mistakes are reported there. */
    public static StepSize stepOf(SystemJob job) {
        return quietly(() -> step(resolved(job.getSystem())));
    }

    public static Optional<Port> port(SystemDeclaration system, String name) {
        return Body.all(system, Port.class)
                .filter(port -> name.equals(port.getName()))
                .findFirst();
    }

    /** The step that one instance takes. */
    public static StepSize period(FmuInstance instance, SystemDeclaration system) {
        return instance.getPeriod() == null ? quietly(() -> step(system)) : wholeSteps(instance.getPeriod(), system);
    }

    /** A time that must be one or more of the system's steps. */
    static StepSize wholeSteps(Expression time, SystemDeclaration system) {
        StepSize length = StaticValue.step(time);
        StepSize step = quietly(() -> step(system));
        if (!step.divides(length)) {
            throw Problem.OFF_GRID.at(
                    time,
                    length.format() + " is no multiple of the timestep, " + step.format(),
                    "give one, such as " + step.covering(length).format() + ", or shorten the timestep");
        }
        if (step.nearestRow(length.nanos()) > Integer.MAX_VALUE) {
            throw Problem.TOO_LARGE.at(time, "this is more timesteps than any run has", "shorten it");
        }
        return length;
    }

    /** How many samples a run of a system may have, given the most samples times signals. */
    public static long mostSamples(SystemDeclaration system, long mostValues) {
        return Math.min(
                Trace.MOST_SAMPLES,
                mostValues / Math.max(1, Body.all(system, Port.class).count()));
    }
}
