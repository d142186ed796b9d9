package org.tspec.semantics.system;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tspec.core.simulation.Ports;
import org.tspec.cosim.Coupling;
import org.tspec.cosim.InjectedFault;
import org.tspec.cosim.StartValue;
import org.tspec.cosim.SystemModel;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.fmi.coupling.SignalTerminal;
import org.tspec.fmi.ssp.SspSystem;
import org.tspec.model.Assignment;
import org.tspec.model.Fault;
import org.tspec.model.FmuInstance;
import org.tspec.model.Input;
import org.tspec.model.LogOutput;
import org.tspec.model.Output;
import org.tspec.model.Port;
import org.tspec.model.SetFrom;
import org.tspec.model.Ssp;
import org.tspec.model.Statement;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.model.VariableReference;
import org.tspec.semantics.calibration.Calibrations;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Environment;
import org.tspec.semantics.common.Inheritance;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.log.LogLookup;
import org.tspec.semantics.option.Options;
import org.tspec.syntax.SourceText;

/** A job's system, with the job's own {@code set} statements over those of the system, and its faults added. */
public final class SystemTranslator {
    private final SystemJob job;
    private final SystemDeclaration system;

    /** By the names of the instance and of the variable. */
    private final Map<String, Map<String, StartValue>> startValues = new HashMap<>();

    private SystemTranslator(SystemJob job, SystemDeclaration system) {
        this.job = job;
        this.system = system;
        Body.all(system, Ssp.class)
                .flatMap(ssp -> SspLookup.contents(ssp).settings().stream())
                .forEach(this::adopt);
        // What a system inherits comes first. Within one block, a plain statement overrides a file.
        List<EObject> blocks = Stream.<EObject>concat(
                        Inheritance.ancestors(system).reversed().stream(), Stream.of(system, job))
                .toList();
        Stream.of(system, job)
                .flatMap(block -> Body.all(block, Statement.class))
                .filter(statement -> statement instanceof Assignment || statement instanceof SetFrom)
                .sorted(Comparator.comparingInt((Statement statement) ->
                                blocks.indexOf(SourceText.original(statement).eContainer()))
                        .thenComparing(Assignment.class::isInstance))
                .forEach(this::set);
    }

    private void set(Statement statement) {
        boolean own = system.equals(job.getSystem()) || !job.equals(statement.eContainer());
        if (statement instanceof Assignment assignment) {
            Endpoint target = endpoint(assignment.getTarget());
            set(
                    target,
                    FmuLookup.valueFor(
                            target.variable(), assignment.getValue(), Elaborator.forConstantsAt(assignment)));
        } else {
            Calibrations.values((SetFrom) statement)
                    .forEach((reference, value) ->
                            set(own ? Wiring.endpoint(reference) : Wiring.counterpart(reference, system), value));
        }
    }

    private void set(Endpoint target, TypedValue value) {
        // An earlier value under another name of the same variable could otherwise be set last.
        startValuesOf(target.instance())
                .values()
                .removeIf(earlier -> new Endpoint(target.instance(), earlier.variable())
                        .identity()
                        .equals(target.identity()));
        put(target, value.text(), value.value());
    }

    /** A job's statement applies also to a system that the job compares its own with. */
    private Endpoint endpoint(VariableReference reference) {
        return system.equals(job.getSystem()) || EcoreUtil.isAncestor(system, reference)
                ? Wiring.endpoint(reference)
                : Wiring.counterpart(reference, system);
    }

    /** An archive's value for an input is its default, which a connection of the spec replaces. */
    private void adopt(SspSystem.Setting setting) {
        if (Wiring.connections(system).stream()
                .noneMatch(connection -> connection.target().equals(setting.target()))) {
            put(setting.target(), setting.text(), setting.number());
        }
    }

    private void put(Endpoint target, String text, double number) {
        Variable variable = target.variable();
        if (variable.isStructural()) {
            return; // The instance has its FMU with that value.
        }
        StartValue value = variable.type() == Variable.Type.STRING
                ? new StartValue.Text(variable, text)
                : new StartValue.Numeric(variable, number);
        startValuesOf(target.instance()).put(variable.name(), value);
    }

    /** {@code seed} is that of the run. The jobs that change nothing in a system share one model of it. */
    public static SystemModel of(SystemJob job, long seed) {
        return of(job, job.getSystem(), Map.of(), seed);
    }

    /** The job's system or one that it compares with. The {@code swept} values override all others. */
    public static SystemModel of(
            SystemJob job, SystemDeclaration system, Map<VariableReference, TypedValue> swept, long seed) {
        Supplier<SystemModel> lowering = () -> {
            var translator = new SystemTranslator(job, system);
            swept.forEach((reference, value) -> translator.set(translator.endpoint(reference), value));
            return translator.model(seed);
        };
        boolean changed = !swept.isEmpty()
                || Body.has(job, Assignment.class)
                || Body.has(job, SetFrom.class)
                || Body.has(job, Fault.class);
        return changed
                ? lowering.get()
                : Environment.cached(List.of(SystemModel.class, system, seed), system, lowering);
    }

    public static Ports portsOf(SystemJob job) {
        SystemDeclaration system = job.getSystem();
        if (!LogLookup.isLog(system)) {
            return of(job, 0).ports();
        }
        return new Ports(
                SystemLookup.step(system),
                0,
                List.of(),
                Body.all(system, LogOutput.class)
                        .map(output -> new Ports.Out(
                                output.getName(), LogLookup.unit(output, system).name(), null))
                        .toList());
    }

    private Map<String, StartValue> startValuesOf(String instance) {
        return startValues.computeIfAbsent(instance, _ -> new TreeMap<>());
    }

    private Ports ports() {
        return new Ports(
                SystemLookup.step(system),
                SystemLookup.startNanos(system),
                Body.all(system, Input.class).map(this::input).toList(),
                Body.all(system, Output.class).map(SystemTranslator::output).toList());
    }

    private SystemModel model(long seed) {
        List<SystemModel.Instance> instances = SystemLookup.instances(system)
                .map(instance -> new SystemModel.Instance(
                        instance.getName(),
                        FmuLookup.archive(instance),
                        List.copyOf(startValuesOf(instance.getName()).values()),
                        inputsOf(instance),
                        outputsOf(instance)))
                .toList();
        Map<String, Long> periods = SystemLookup.instances(system)
                .collect(Collectors.toMap(
                        FmuInstance::getName,
                        instance -> SystemLookup.period(instance, system).nanosAt(1)));
        List<InjectedFault> faults = Stream.concat(Body.all(system, Fault.class), Body.all(job, Fault.class))
                .map(this::fault)
                .toList();
        var coupling = new Coupling(
                Wiring.connections(system),
                terminals(),
                periods,
                Options.on(system).isOn(SystemOptions.JACOBI),
                faults,
                seed,
                !Options.on(system).isOn(SystemOptions.BREAK_LOOPS));
        return new SystemModel(ports(), instances, Options.on(system).nanos(SystemOptions.TIMEOUT), coupling);
    }

    private Map<String, List<SignalTerminal>> terminals() {
        var transformed = new HashMap<String, List<SignalTerminal>>();
        Body.all(system, Port.class).forEach(port -> transformed.put(port.getName(), Wiring.terminals(port)));
        transformed
                .values()
                .removeIf(
                        all -> all.stream().allMatch(one -> one.transformation().isIdentity()));
        return transformed;
    }

    private InjectedFault fault(Fault fault) {
        InjectedFault.Kind kind = fault.getKind().equals("stuck") && fault.getAmount() != null
                ? InjectedFault.Kind.STUCK_AT
                : InjectedFault.Kind.valueOf(fault.getKind().toUpperCase(Locale.ROOT));
        return new InjectedFault(
                endpoint(fault.getTarget()),
                kind,
                FaultRules.amount(fault, system),
                StaticValue.window(fault.getWindow()));
    }

    private Ports.In input(Input input) {
        Variable variable = FmuLookup.variable(input.getBinding());
        double rest = Wiring.terminals(input).stream()
                .flatMap(terminal -> startValuesOf(terminal.endpoint().instance())
                                        .get(terminal.endpoint().variable().name())
                                instanceof StartValue.Numeric set
                        ? Stream.of(terminal.transformation().preimage(set.value()))
                        : Stream.empty())
                .findFirst()
                .orElse(variable.start());
        return new Ports.In(
                input.getName(),
                variable.unit(),
                input.getRange() == null ? null : StaticValue.interval(input.getRange()),
                rest,
                variable.type() != Variable.Type.REAL,
                variable.enumeration());
    }

    private static Ports.Out output(Output output) {
        return new Ports.Out(
                output.getName(),
                FmuLookup.variable(output.getBinding()).unit(),
                output.getTracks() == null ? null : output.getTracks().getName());
    }

    private Map<String, List<Variable>> inputsOf(FmuInstance instance) {
        return Body.all(system, Input.class)
                .flatMap(Wiring::targets)
                .filter(target -> instance.equals(target.getInstance()))
                .collect(Collectors.groupingBy(
                        target -> ((Input) target.eContainer()).getName(),
                        Collectors.mapping(FmuLookup::variable, Collectors.toList())));
    }

    private Map<String, Variable> outputsOf(FmuInstance instance) {
        return Body.all(system, Output.class)
                .flatMap(Wiring::variablesOf)
                .filter(source -> instance.equals(source.getInstance()))
                .collect(Collectors.toMap(source -> ((Output) source.eContainer()).getName(), FmuLookup::variable));
    }
}
