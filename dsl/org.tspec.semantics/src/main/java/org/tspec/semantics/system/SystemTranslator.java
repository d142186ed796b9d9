package org.tspec.semantics.system;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.Times;
import org.tspec.cosim.Coupling;
import org.tspec.cosim.InjectedFault;
import org.tspec.cosim.StartValue;
import org.tspec.cosim.SystemModel;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.fmi.ssp.SspSystem;
import org.tspec.model.Assignment;
import org.tspec.model.Fault;
import org.tspec.model.FmuInstance;
import org.tspec.model.Input;
import org.tspec.model.Output;
import org.tspec.model.Port;
import org.tspec.model.Ssp;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.model.VariableReference;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.Values;
import org.tspec.semantics.option.Options;

/** A job's system, with the job's own {@code set} statements over those of the system, and its faults added. */
public final class SystemTranslator {
    private final SystemJob job;
    private final SystemDeclaration system;

    /** By the names of the instance and of the variable. */
    private final Map<String, Map<String, StartValue>> startValues = new HashMap<>();

    private SystemTranslator(SystemJob job, SystemDeclaration system) {
        this.job = job;
        this.system = system;
        Blocks.all(system, Ssp.class)
                .flatMap(ssp -> Ssps.system(ssp).settings().stream())
                .forEach(this::adopt);
        Stream.concat(Blocks.all(system, Assignment.class), Blocks.all(job, Assignment.class))
                .forEach(assignment -> set(
                        assignment.getTarget(),
                        Elaborator.forConstantsAt(assignment).scalar(assignment.getValue())));
    }

    private void set(VariableReference reference, TypedValue value) {
        Endpoint target = endpoint(reference);
        // An earlier value under another name of the same variable could otherwise be set last.
        startValuesOf(target.instance())
                .values()
                .removeIf(earlier -> !earlier.variable().equals(target.variable())
                        && new Endpoint(target.instance(), earlier.variable())
                                .identity()
                                .equals(target.identity()));
        startValuesOf(target.instance())
                .put(
                        target.variable().name(),
                        value.type() == ValueType.TEXT
                                ? new StartValue.Text(target.variable(), value.text())
                                : new StartValue.Numeric(target.variable(), value.value()));
    }

    /** A job's statement applies also to a system that the job compares its own with. */
    private Endpoint endpoint(VariableReference reference) {
        return system.equals(job.getSystem()) || EcoreUtil.isAncestor(system, reference)
                ? Wiring.endpoint(reference)
                : Wiring.counterpart(reference, system);
    }

    /** An archive's value for an input is its default, which a connection of the spec replaces. */
    private void adopt(SspSystem.Setting setting) {
        Variable variable = setting.target().variable();
        if (variable.causality() != Variable.Causality.INPUT
                || Wiring.connections(system).stream()
                        .noneMatch(connection -> connection.target().equals(setting.target()))) {
            startValuesOf(setting.target().instance())
                    .put(
                            variable.name(),
                            variable.type() == Variable.Type.STRING
                                    ? new StartValue.Text(variable, setting.text())
                                    : new StartValue.Numeric(variable, setting.number()));
        }
    }

    /** {@code seed} is that of the run. */
    public static SystemModel of(SystemJob job, long seed) {
        return new SystemTranslator(job, job.getSystem()).model(seed);
    }

    /** The job's system or one that it compares with. The {@code swept} values override all others. */
    public static SystemModel of(
            SystemJob job, SystemDeclaration system, Map<VariableReference, TypedValue> swept, long seed) {
        var translator = new SystemTranslator(job, system);
        swept.forEach(translator::set);
        return translator.model(seed);
    }

    public static Ports portsOf(SystemJob job) {
        return new SystemTranslator(job, job.getSystem()).ports();
    }

    private Map<String, StartValue> startValuesOf(String instance) {
        return startValues.computeIfAbsent(instance, _ -> new TreeMap<>());
    }

    private Ports ports() {
        return new Ports(
                Systems.step(system),
                Systems.startNanos(system),
                Blocks.all(system, Input.class).map(this::input).toList(),
                Blocks.all(system, Output.class).map(SystemTranslator::output).toList());
    }

    private SystemModel model(long seed) {
        List<SystemModel.Instance> instances = Systems.instances(system)
                .map(instance -> new SystemModel.Instance(
                        instance.getName(),
                        Fmus.archive(instance),
                        List.copyOf(startValuesOf(instance.getName()).values()),
                        bound(instance, Input.class),
                        bound(instance, Output.class)))
                .toList();
        var coupling = new Coupling(
                Wiring.connections(system),
                Systems.instances(system)
                        .collect(Collectors.toMap(
                                FmuInstance::getName,
                                instance -> Systems.period(instance, system).nanosAt(1))),
                Options.on(system).isOn(SystemOptions.JACOBI),
                Stream.of(system, job)
                        .flatMap(block -> Blocks.all(block, Fault.class))
                        .map(this::fault)
                        .toList(),
                seed);
        return new SystemModel(
                ports(), instances, Times.nanos(Options.on(system).number(SystemOptions.TIMEOUT)), coupling);
    }

    private InjectedFault fault(Fault fault) {
        InjectedFault.Kind kind = switch (fault.getKind()) {
            case "delay" -> InjectedFault.Kind.DELAY;
            case "gain" -> InjectedFault.Kind.GAIN;
            case "offset" -> InjectedFault.Kind.OFFSET;
            case "noise" -> InjectedFault.Kind.NOISE;
            default -> fault.getAmount() == null ? InjectedFault.Kind.STUCK : InjectedFault.Kind.STUCK_AT;
        };
        return new InjectedFault(
                endpoint(fault.getTarget()), kind, Faults.amount(fault, system), Values.window(fault.getWindow()));
    }

    private Ports.In input(Input input) {
        Variable variable = Fmus.variable(input.getBinding());
        double rest = startValuesOf(input.getBinding().getInstance().getName()).get(variable.name())
                        instanceof StartValue.Numeric set
                ? set.value()
                : variable.start();
        return new Ports.In(
                input.getName(),
                variable.unit(),
                input.getRange() == null ? null : Values.interval(input.getRange()),
                rest,
                variable.type() != Variable.Type.REAL,
                variable.enumeration());
    }

    private static Ports.Out output(Output output) {
        return new Ports.Out(
                output.getName(),
                Fmus.variable(output.getBinding()).unit(),
                output.getTracks() == null ? null : output.getTracks().getName());
    }

    private Map<String, Variable> bound(FmuInstance instance, Class<? extends Port> kind) {
        return Blocks.all(system, kind)
                .filter(port -> instance.equals(port.getBinding().getInstance()))
                .collect(Collectors.toMap(Port::getName, port -> Fmus.variable(port.getBinding())));
    }
}
