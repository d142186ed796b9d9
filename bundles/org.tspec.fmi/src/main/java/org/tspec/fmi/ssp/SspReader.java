package org.tspec.fmi.ssp;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.fmi.Variable;
import org.tspec.fmi.Variable.Causality;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.fmi.coupling.SignalTerminal;
import org.tspec.fmi.coupling.Transformation;
import org.tspec.fmi.ssp.SspWiring.Edge;
import org.tspec.io.archive.XmlElement;

/** Flattens a system structure: follows each connection through the systems' connectors, and applies the bindings. */
public final class SspReader {
    private final SspElements elements;
    private final SspWiring wiring;
    private final ParameterBindings bindings;

    /** By the {@link Endpoint#identity()} of their targets, as are the conflicts. */
    private final Map<String, SspSystem.Setting> settings = new LinkedHashMap<>();

    private final Map<String, SspSystem.UnitConflict> conflicts = new LinkedHashMap<>();
    private final List<Connection> connections = new ArrayList<>();
    private final Map<String, SspSystem.Signal> inputs = new LinkedHashMap<>();
    private final Map<String, SspSystem.Signal> outputs = new LinkedHashMap<>();

    public static SspSystem read(Path file) throws InputException {
        return read(file, SspOptions.NONE);
    }

    /** Reads an archive. Its FMUs stay unpacked in a temporary folder until this process ends. */
    public static SspSystem read(Path file, SspOptions options) throws InputException {
        var files = new SspFiles(file);
        SspDocument structure = SspDocument.structure(files, files.structure(options.variant()), options.units());
        OptionalDouble startTime = startTime(structure.root().child("DefaultExperiment"));
        return new SspReader(new SspElements(structure))
                .flatten(structure.root().child("System").get("name"), startTime);
    }

    private static OptionalDouble startTime(XmlElement experiment) throws InputException {
        double start = SspXml.number(experiment, "startTime", Double.NaN);
        if (Math.abs(start) > Times.MOST_START_SECONDS) {
            throw SspXml.broken(
                    experiment,
                    "the start time is too far from 0 s",
                    "give one within " + Numbers.exact(Times.MOST_START_SECONDS) + " s of it");
        }
        return DoubleStream.of(start).filter(Double::isFinite).findAny();
    }

    private SspReader(SspElements elements) throws InputException {
        this.elements = elements;
        wiring = new SspWiring(elements);
        bindings = new ParameterBindings(elements);
    }

    private SspSystem flatten(String name, OptionalDouble startTime) throws InputException {
        configure();
        bindings.bind(_ -> true);
        List<String> warnings = bindings.check();
        for (SspConnector variable : bindings.boundVariables()) {
            set(variable, List.of());
        }
        for (SspConnector variable : wiring.fedVariables()) {
            follow(variable);
        }
        for (SspPort port : elements.topPorts()) {
            for (SspConnector output : wiring.fedConnectors(port)) {
                addOutput(output);
            }
        }
        return new SspSystem(
                name,
                elements.components(),
                connections,
                List.copyOf(settings.values()),
                List.copyOf(conflicts.values()),
                inputs,
                outputs,
                startTime,
                warnings);
    }

    /** Structural parameters come first, as the sizes of arrays follow from them. */
    private void configure() throws InputException {
        bindings.bind(port -> !elements.isVariable(port) || elements.isStructural(port));
        var values = new LinkedHashMap<String, Map<String, Double>>();
        for (SspConnector variable : elements.structuralParameters()) {
            ParameterBindings.Arrival arrival =
                    bindings.arrival(variable, wiring.routeTo(variable)).orElse(null);
            if (arrival != null) {
                SspSystem.Setting setting = arrival.value().setting(arrival.text(), arrival.route(), variable);
                values.computeIfAbsent(variable.port().owner(), _ -> new LinkedHashMap<>())
                        .put(setting.target().variable().name(), setting.number());
            }
        }
        for (Map.Entry<String, Map<String, Double>> component : values.entrySet()) {
            elements.configure(component.getKey(), component.getValue());
        }
    }

    /** Gives a variable the value that is bound to it, or to a connector on the way to it. */
    private void set(SspConnector variable, List<Edge> edges) throws InputException {
        ParameterBindings.Arrival arrival = bindings.arrival(variable, edges).orElse(null);
        if (arrival == null) {
            return;
        }
        Endpoint target = variable.endpoint();
        forget(target);
        if (arrival.route().conflict().isPresent() && target.variable().settable()) {
            conflicts.put(
                    target.identity(),
                    new SspSystem.UnitConflict(
                            target, null, arrival.route().conflict().get()));
        } else {
            keep(
                    arrival.value().setting(arrival.text(), arrival.route(), variable),
                    arrival.value().typed());
        }
    }

    private void forget(Endpoint target) {
        settings.remove(target.identity());
        conflicts.remove(target.identity());
    }

    private void keep(SspSystem.Setting setting, XmlElement place) throws InputException {
        Endpoint target = setting.target();
        Variable variable = target.variable();
        if (variable.settable()) {
            settings.put(target.identity(), setting);
        } else if (variable.variability() == Variable.Variability.CONSTANT) {
            if (variable.type() != Variable.Type.STRING && setting.number() != variable.start()) {
                throw SspXml.unsupported(
                        place,
                        "another value for the constant '" + target.name() + "'",
                        "export its FMU with that value");
            }
        } else if (variable.initial() != Variable.Initial.STRUCTURAL) {
            throw SspXml.broken(
                    place,
                    "'" + target.name() + "' is " + variable.causality().phrase()
                            + " that its FMU computes, so this value has no effect",
                    "remove the value from the archive, or give it to the parameters that it follows from");
        }
    }

    private void follow(SspConnector variable) throws InputException {
        List<Edge> edges = wiring.routeTo(variable);
        SspConnector origin = edges.getFirst().source();
        if (origin.variable() != null) {
            connect(origin, edges, variable);
        } else {
            set(variable, edges);
        }
        if (origin.port().owner().isEmpty() && origin.port().kind().equals("input")) {
            addInput(origin, edges, variable);
        }
    }

    private void connect(SspConnector origin, List<Edge> edges, SspConnector variable) throws InputException {
        Endpoint source = origin.endpoint();
        Endpoint target = variable.endpoint();
        SspRoute route = new SspRoute(origin.unit()).along(edges);
        Transformation transformation =
                route.transformation(origin.enumeration(), target, variable.enumeration(), true);
        XmlElement place = edges.getLast().node();
        forget(target);
        if (target.variable().causality() != Causality.INPUT) {
            throw SspXml.unsupported(
                    place,
                    "a connection from " + source.variable().causality().phrase() + " to "
                            + target.variable().causality().phrase(),
                    "connect an output to an input, or give '" + target.name() + "' a value");
        } else if (route.conflict().isPresent()) {
            conflicts.put(
                    target.identity(),
                    new SspSystem.UnitConflict(target, source, route.conflict().get()));
        } else {
            connections.add(new Connection(source, target, transformation));
        }
    }

    private void addInput(SspConnector input, List<Edge> edges, SspConnector variable) throws InputException {
        SspRoute route = new SspRoute(input.unit()).along(edges);
        Transformation transformation = route.transformation(
                input.enumeration().isPresent() ? input.enumeration() : variable.enumeration(),
                variable.endpoint(),
                variable.enumeration(),
                true);
        SspSystem.Signal earlier = inputs.getOrDefault(
                input.path(),
                new SspSystem.Signal(
                        input.unit().isGiven() || !transformation.isIdentity() ? input.unit() : variable.unit(),
                        input.enumeration(),
                        List.of(),
                        null));
        var terminals = new ArrayList<>(earlier.terminals());
        terminals.add(new SignalTerminal(variable.endpoint(), transformation));
        inputs.put(
                input.path(),
                new SspSystem.Signal(
                        earlier.unit(),
                        earlier.enumeration(),
                        terminals,
                        route.conflict().orElse(earlier.problem())));
    }

    private void addOutput(SspConnector output) throws InputException {
        List<Edge> edges = wiring.routeTo(output);
        SspConnector origin = edges.getFirst().source();
        if (origin.variable() != null) {
            SspRoute route = new SspRoute(origin.unit()).along(edges);
            Transformation transformation = route.transformation(
                    origin.enumeration(),
                    origin.endpoint(),
                    output.enumeration().isPresent() ? output.enumeration() : origin.enumeration(),
                    false);
            outputs.put(
                    output.path(),
                    new SspSystem.Signal(
                            transformation.isIdentity() ? route.unit() : output.unit(),
                            transformation.mapping().isEmpty() ? origin.enumeration() : output.enumeration(),
                            List.of(new SignalTerminal(origin.endpoint(), transformation)),
                            route.conflict().orElse(null)));
        }
    }
}
