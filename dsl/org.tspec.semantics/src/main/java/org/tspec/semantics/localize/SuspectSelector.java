package org.tspec.semantics.localize;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.trace.Times;
import org.tspec.cosim.InjectedFault;
import org.tspec.cosim.SystemModel;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.localize.SystemElement;
import org.tspec.model.Focus;
import org.tspec.model.LocalizeSystem;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.system.Wiring;

/** The parameters and connections of a system that a {@code localize} mutates. A connection goes by the input that it feeds. */
final class SuspectSelector {
    private SuspectSelector() {}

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
                        system.instances().stream().flatMap(SystemModel.Instance::driven))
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
        Stream<SystemElement> parameters = Stream.concat(set, all)
                .filter(part -> isMutable(part.variable()) && taken.add(part.identity()))
                .filter(part -> admits(localize, part, part.instance()))
                .filter(part -> isNamed(localize, part) || !isCondition.test(part.name()))
                .map(SuspectSelector::parameter);
        Stream<SystemElement> links = connections.stream()
                .filter(link -> isMutable(link.target().variable()))
                .filter(link -> admits(localize, link.target(), link.source().instance()))
                .map(link -> connection(link, variants));
        return Stream.concat(parameters, links)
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
                connection.isAltered() || !faults.isEmpty(),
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
        SystemModel tapped = system.withoutOutputs();
        for (Connection connection : system.coupling().connections()) {
            if (connection.source().variable().type() == Variable.Type.REAL) {
                tapped = tapped.observing(connection(connection, List.of()).name(), connection.source());
            }
        }
        return tapped;
    }

    /** Whether it is a parameter or an input that takes a number. */
    static boolean isMutable(Variable variable) {
        return variable.type() != Variable.Type.STRING
                && (variable.causality() == Variable.Causality.INPUT
                        || (variable.causality() == Variable.Causality.PARAMETER && variable.settable()));
    }

    /** Whether {@code suspect} and {@code trust} leave a parameter, or a connection from {@code owner}, to be mutated. */
    private static boolean admits(LocalizeSystem localize, Endpoint part, String owner) {
        // What is said of the part itself overrides what is said of its FMU.
        Set<String> ofPart = kinds(localize, focus -> names(focus, part));
        Set<String> said = !ofPart.isEmpty()
                ? ofPart
                : kinds(
                        localize,
                        focus -> focus.getInstances().stream()
                                .anyMatch(reference ->
                                        reference.getInstance().getName().equals(owner)));
        return !said.contains("trust")
                && (said.contains("suspect") || !kinds(localize, _ -> true).contains("suspect"));
    }

    /** Whether {@code suspect} or {@code trust} names the part itself. */
    private static boolean isNamed(LocalizeSystem localize, Endpoint part) {
        return Body.all(localize, Focus.class).anyMatch(focus -> names(focus, part));
    }

    private static Set<String> kinds(LocalizeSystem localize, Predicate<Focus> chosen) {
        return Body.all(localize, Focus.class)
                .filter(chosen)
                .map(Focus::getKind)
                .collect(Collectors.toSet());
    }

    private static boolean names(Focus focus, Endpoint part) {
        return focus.getVariables().stream().anyMatch(reference -> Wiring.isSame(reference, part));
    }
}
