package org.tspec.semantics.localize;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.Times;
import org.tspec.cosim.InjectedFault;
import org.tspec.cosim.SystemModel;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.localize.SystemElement;
import org.tspec.model.LocalizeSystem;

/** The parameters and connections of a system that a {@code localize} mutates. */
final class SystemElements {
    private SystemElements() {}

    /**
     * The parts, by name.
     *
     * @param variants the system as each job that gives tests sets it up
     * @param isCondition whether a parameter is left alone, unless it is suspected by name
     */
    static List<SystemElement> of(LocalizeSystem localize, List<SystemModel> variants, Predicate<String> isCondition) {
        SystemModel system = variants.getFirst();
        List<Connection> connections = system.coupling().connections();
        // A variable with several names is one part, and a driven input is no parameter.
        Set<String> taken = Stream.concat(
                        connections.stream().map(Connection::target),
                        system.instances().stream()
                                .flatMap(instance -> instance.inputs().values().stream()
                                        .map(variable -> new Endpoint(instance.name(), variable))))
                .map(Endpoint::identity)
                .collect(Collectors.toCollection(HashSet::new));
        // The names that the spec sets come first, as its values go by those.
        Stream<Endpoint> set = variants.stream()
                .flatMap(variant -> variant.instances().stream())
                .flatMap(instance ->
                        instance.startValues().stream().map(start -> new Endpoint(instance.name(), start.variable())));
        Stream<Endpoint> all = system.instances().stream()
                .flatMap(instance -> instance.fmu().description().variables().values().stream()
                        .map(variable -> new Endpoint(instance.name(), variable)));
        return Stream.concat(
                        Stream.concat(set, all)
                                .filter(part -> Suspects.isMutable(part.variable()) && taken.add(part.identity()))
                                .filter(part -> Suspects.admits(localize, part, part.instance()))
                                .filter(part -> Suspects.isNamed(localize, part) || !isCondition.test(part.name()))
                                .map(SystemElements::parameter),
                        connections.stream()
                                .filter(connection ->
                                        Suspects.isMutable(connection.target().variable())
                                                && Suspects.admits(
                                                        localize,
                                                        connection.target(),
                                                        connection.source().instance()))
                                .map(connection -> connection(connection, variants)))
                .sorted(Comparator.comparing(SystemElement::name))
                .toList();
    }

    private static SystemElement parameter(Endpoint part) {
        Variable variable = part.variable();
        return new SystemElement.Parameter(
                part.name(),
                part.instance(),
                domain(variable),
                variable.start(),
                value -> Double.isFinite(value)
                        && value >= variable.min()
                        && value <= variable.max()
                        && variable.takes(value),
                variable.enumeration());
    }

    private static SystemElement connection(Connection connection, List<SystemModel> variants) {
        List<InjectedFault> faults = variants.stream()
                .flatMap(variant -> variant.coupling().faults().stream())
                .filter(fault -> fault.target().equals(connection.target()))
                .toList();
        return new SystemElement.Connection(
                connection.source().name(),
                connection.target().name(),
                connection.source().instance(),
                domain(connection.target().variable()),
                connection.transforms() || !faults.isEmpty(),
                faults.stream()
                        .filter(fault -> fault.kind() == InjectedFault.Kind.DELAY)
                        .mapToLong(fault -> Times.nanos(fault.amount()))
                        .max()
                        .orElse(0));
    }

    private static SystemElement.Domain domain(Variable variable) {
        return switch (variable.type()) {
            case BOOLEAN -> SystemElement.Domain.BOOLEAN;
            case INTEGER ->
                variable.enumeration().isPresent() ? SystemElement.Domain.ENUMERATION : SystemElement.Domain.WHOLE;
            case REAL, STRING -> SystemElement.Domain.REAL;
        };
    }

    /** The system with the sources of its connections as its outputs, each under the name of its connection. */
    static SystemModel tapped(SystemModel system) {
        var outputs = new ArrayList<Ports.Out>();
        var instances = new ArrayList<SystemModel.Instance>();
        for (SystemModel.Instance instance : system.instances()) {
            var sent = new HashMap<String, Variable>();
            for (Connection connection : system.coupling().connections()) {
                if (connection.source().instance().equals(instance.name())
                        && connection.source().variable().type() == Variable.Type.REAL) {
                    String name = connection(connection, List.of()).name();
                    sent.put(name, connection.source().variable());
                    outputs.add(new Ports.Out(name, "", null));
                }
            }
            instances.add(new SystemModel.Instance(
                    instance.name(), instance.fmu(), instance.startValues(), instance.inputs(), sent));
        }
        return new SystemModel(
                new Ports(
                        system.ports().step(),
                        system.ports().startNanos(),
                        system.ports().inputs(),
                        outputs),
                instances,
                system.timeoutNanos(),
                system.coupling());
    }
}
