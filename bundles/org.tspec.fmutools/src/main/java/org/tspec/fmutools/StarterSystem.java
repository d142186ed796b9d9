package org.tspec.fmutools;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.cosim.Coupling;
import org.tspec.cosim.StartValue;
import org.tspec.cosim.SystemModel;
import org.tspec.cosim.WorkerPool;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;

/**
 * The system of a first spec: its FMUs, their connections and its signals. A signal is a variable of an FMU, with the
 * FMU's name before its own where two would have one name.
 */
final class StarterSystem {
    /** Of the inputs of an FMU, and of its outputs. More would bury the rest of the spec. */
    private static final int MOST_PORTS = 24;

    private static final int MOST_STEPS = 10_000;

    /** Shorter names, such as u and u1, say nothing of the signal. */
    private static final int SHORTEST_SHARED_NAME = 3;

    private final Map<String, FmuArchive> instances = new LinkedHashMap<>();
    private final ConnectionMatcher matcher;
    private final Map<Variable, List<Endpoint>> inputs = new LinkedHashMap<>();
    private final Map<Variable, List<Endpoint>> outputs = new LinkedHashMap<>();
    private final List<String> remarks = new ArrayList<>();

    /** {@code builtinNames} are those of the language. */
    StarterSystem(List<FmuArchive> fmus, List<String> builtinNames) {
        var names = new SpecNames(builtinNames);
        for (FmuArchive fmu : fmus) {
            String file = SingleFmuSystem.name(fmu.file());
            String wanted =
                    file.matches("[A-Z][a-z].*") ? Character.toLowerCase(file.charAt(0)) + file.substring(1) : file;
            instances.put(fmus.size() == 1 ? "model" : names.claim(wanted, "model"), fmu);
        }
        matcher = new ConnectionMatcher(
                endpoints(fmu ->
                        fmu.drivable().stream().filter(SpecNames::isWritable).toList()),
                endpoints(fmu -> fmu.signals(Variable.Causality.OUTPUT).stream()
                        .filter(SpecNames::isWritable)
                        .toList()));
        remarks.addAll(matcher.remarks());
        if (fmus.size() > 1 && matcher.connections().isEmpty()) {
            remarks.add("No output has the name of an input of another FMU, so add the connections yourself.");
        }
        var open = new ArrayList<>(endpoints(VariableLookup::drivable));
        open.removeAll(matcher.connections().stream().map(Connection::target).collect(Collectors.toSet()));
        List<List<Endpoint>> driven = shared(declared(open, "inputs"));
        List<List<Endpoint>> observed = declared(endpoints(VariableLookup::observable), "outputs").stream()
                .map(List::of)
                .toList();
        Map<String, Long> uses = Stream.concat(driven.stream(), observed.stream())
                .collect(
                        Collectors.groupingBy(ends -> ends.getFirst().variable().name(), Collectors.counting()));
        driven.forEach(ends -> inputs.put(signal(ends.getFirst(), uses), ends));
        observed.forEach(ends -> outputs.put(signal(ends.getFirst(), uses), ends));
    }

    private static Variable signal(Endpoint end, Map<String, Long> uses) {
        Variable variable = end.variable();
        return uses.getOrDefault(variable.name(), 0L) == 1 ? variable : variable.named(end.name());
    }

    private List<Endpoint> endpoints(Function<VariableLookup, List<Variable>> selection) {
        return instances.entrySet().stream()
                .flatMap(instance -> selection
                        .apply(new VariableLookup(instance.getValue().contents()))
                        .stream()
                        .map(variable -> new Endpoint(instance.getKey(), variable)))
                .toList();
    }

    /** Reals come first where not all fit, as an audit needs them. */
    private List<Endpoint> declared(List<Endpoint> candidates, String kind) {
        Set<Endpoint> chosen = instances.keySet().stream()
                .flatMap(instance -> candidates.stream()
                        .filter(end -> end.instance().equals(instance) && SpecNames.isWritable(end.variable()))
                        .sorted(Comparator.comparing(end -> end.variable().type() != Variable.Type.REAL))
                        .limit(MOST_PORTS))
                .collect(Collectors.toSet());
        if (chosen.size() < candidates.size()) {
            remarks.add("Of the " + candidates.size() + " " + kind + ", " + chosen.size()
                    + " are declared here; 'tspec inspect --all' lists the rest.");
        }
        return candidates.stream().filter(chosen::contains).toList();
    }

    /** Inputs of several FMUs that have one name, type and unit are one input of the system. */
    private static List<List<Endpoint>> shared(List<Endpoint> open) {
        var groups = new LinkedHashMap<Object, List<Endpoint>>();
        for (Endpoint end : open) {
            Variable input = end.variable();
            Object key = input.name().length() < SHORTEST_SHARED_NAME
                    ? end
                    : List.of(input.name(), input.storage(), input.unit(), input.enumeration());
            groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(end);
        }
        return List.copyOf(groups.values());
    }

    /** By their names in the spec. */
    Map<String, FmuArchive> instances() {
        return instances;
    }

    List<Connection> connections() {
        return matcher.connections();
    }

    /** Connections that may be meant, but are not made. */
    List<Connection> proposals() {
        return matcher.proposals();
    }

    List<Variable> inputs() {
        return List.copyOf(inputs.keySet());
    }

    List<Variable> outputs() {
        return List.copyOf(outputs.keySet());
    }

    /** The variables behind one of its inputs or outputs. */
    List<Endpoint> endpoints(Variable signal) {
        return Objects.requireNonNull(inputs.getOrDefault(signal, outputs.get(signal)));
    }

    /** What a reader of the spec should know. */
    List<String> remarks() {
        return remarks;
    }

    /** The earliest that an FMU proposes. */
    long startNanos() {
        return instances.values().stream()
                .flatMapToLong(fmu -> fmu.startNanos().stream())
                .min()
                .orElse(0);
    }

    /** The longest that an FMU proposes. */
    OptionalLong durationNanos() {
        return instances.values().stream()
                .flatMapToLong(fmu -> DefaultExperiment.durationNanos(fmu, startNanos()).stream())
                .max();
    }

    /** The shortest that an FMU proposes, unless that does not divide the steps that FMUs insist on. */
    Optional<StepSize> step() {
        Optional<StepSize> rigid = instances.values().stream()
                .flatMap(fmu -> rigidStep(fmu).stream())
                .reduce(StarterSystem::commonDivisor);
        return instances.values().stream()
                .flatMap(fmu -> fmu.description().step().stream())
                .min(Comparator.naturalOrder())
                .filter(shortest -> instances.size() == 1 || shortest.divides(rigid.orElse(shortest)))
                .or(() -> rigid);
    }

    /** The step of which an FMU takes only multiples. */
    private static Optional<StepSize> rigidStep(FmuArchive fmu) {
        return fmu.fmuInterface()
                .fixedStep()
                .or(() -> fmu.description()
                        .step()
                        .filter(_ -> fmu.doubtAboutStep(StepSize.NANOSECOND).isPresent()));
    }

    private static StepSize commonDivisor(StepSize one, StepSize other) {
        long multiple = one.denominator() / gcd(one.denominator(), other.denominator()) * other.denominator();
        return new StepSize(gcd(one.numerator(), other.numerator()), multiple);
    }

    private static long gcd(long one, long other) {
        return BigInteger.valueOf(one).gcd(BigInteger.valueOf(other)).longValue();
    }

    /** The step of an instance that cannot take the system's. */
    Optional<StepSize> period(String instance) {
        StepSize step = grid().step();
        return rigidStep(Objects.requireNonNull(instances.get(instance)))
                .filter(rigid -> step.divides(rigid) && !rigid.divides(step));
    }

    /** That of the trial runs. */
    Grid grid() {
        return DefaultExperiment.trial(durationNanos(), step(), MOST_STEPS);
    }

    /** {@code startValues} are for a system of one FMU. */
    Simulator on(WorkerPool workers, List<StartValue> startValues, long timeoutNanos) {
        Ports ports = SingleFmuSystem.ports(grid().step(), startNanos(), inputs(), outputs());
        var models = new ArrayList<SystemModel.Instance>();
        var periods = new HashMap<String, Long>();
        instances.forEach((name, fmu) -> {
            var shown = new HashMap<String, Variable>();
            bound(outputs, name).forEach((output, variables) -> shown.put(output, variables.getFirst()));
            models.add(new SystemModel.Instance(name, fmu, startValues, bound(inputs, name), shown));
            period(name).ifPresent(period -> periods.put(name, period.nanosAt(1)));
        });
        var coupling = new Coupling(connections(), Map.of(), periods, false, List.of(), 0, true);
        return workers.simulator(new SystemModel(ports, models, timeoutNanos, coupling));
    }

    private static Map<String, List<Variable>> bound(Map<Variable, List<Endpoint>> signals, String instance) {
        var variables = new HashMap<String, List<Variable>>();
        signals.forEach((signal, ends) -> ends.stream()
                .filter(end -> end.instance().equals(instance))
                .forEach(end -> variables.put(signal.name(), List.of(end.variable()))));
        return variables;
    }
}
