package org.tspec.fmi.ssp;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.core.unit.LinearTransformation;
import org.tspec.core.unit.Unit;
import org.tspec.fmi.Variable;
import org.tspec.fmi.Variable.Causality;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.io.archive.XmlElement;

/** Flattens a system structure: follows each connection through the systems' connectors, and applies the bindings. */
public final class SspReader {
    private static final Set<String> INWARD = Set.of("input", "parameter", "structuralParameter");
    private static final Set<String> OUTWARD = Set.of("output", "calculatedParameter", "constant", "local");

    private final OptionalDouble startTime;
    private final SspUnits units;
    private final SspElements elements;
    private final ParameterBindings parameters;
    private final Map<SspConnector, Edge> edgesByTarget = new LinkedHashMap<>();
    private final UnappliedValues unapplied;

    /** For each connector and variable, by its {@link SspConnector#identity}, the value of the last binding that names it. */
    private final Map<Object, BoundValue> bound = new LinkedHashMap<>();

    /** By the {@link Endpoint#identity()} of their targets. */
    private final Map<Object, SspSystem.Setting> settings = new LinkedHashMap<>();

    private final List<Connection> connections = new ArrayList<>();
    private final Map<String, List<Endpoint>> inputs = new LinkedHashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private int bindingsRead;

    /** A value that the binding of some place in the order of reading, in the element {@code holder}, gives a connector. */
    private record BoundValue(SspConnector connector, ParameterBindings.Value value, String holder, int place) {
        /** Later and outer bindings are read later. */
        boolean overrides(BoundValue other) {
            return place > other.place && SspElements.encloses(holder, other.holder);
        }
    }

    /** One Connection element, in the direction of its data. */
    private record Edge(SspConnector source, SspConnector target, XmlElement node) {}

    /** Reads an archive. Its FMUs stay unpacked in a temporary folder until this process ends. */
    public static SspSystem read(Path file) throws InputException {
        return new SspReader(new SspFiles(file)).flatten();
    }

    private SspReader(SspFiles files) throws InputException {
        XmlElement root = files.structure();
        if (!root.get("version").matches("[12]\\..*")) {
            throw SspXml.unsupported(
                    root, "the SSP version '" + root.get("version") + "'", "export it as SSP 1.0 or 2.0");
        }
        if (!root.child("System").isPresent()) {
            throw SspXml.broken(root, "there is no System", "export the archive again");
        }
        units = new SspUnits(root);
        elements = new SspElements(files, units, root.child("System"));
        parameters = new ParameterBindings(files, root);
        unapplied = new UnappliedValues(elements);
        XmlElement experiment = root.child("DefaultExperiment");
        startTime = DoubleStream.of(SspXml.number(experiment, "startTime", Double.NaN))
                .filter(Double::isFinite)
                .findAny();
        if (Math.abs(startTime.orElse(0)) > Times.MOST_START_SECONDS) {
            throw SspXml.broken(
                    experiment,
                    "the start time is too far from 0 s",
                    "give one within " + Numbers.exact(Times.MOST_START_SECONDS) + " s of it");
        }
    }

    private SspSystem flatten() throws InputException {
        for (Map.Entry<String, XmlElement> element : elements.innermostFirst().entrySet()) {
            for (XmlElement connection : element.getValue().items("Connections")) {
                connect(element.getKey(), connection);
            }
            for (XmlElement binding : element.getValue().items("ParameterBindings")) {
                bind(element.getKey(), binding);
            }
        }
        warnings.addAll(unapplied.check());
        for (BoundValue given : bound.values()) {
            if (given.connector().variable() != null) {
                set(given, List.of(), given.connector().endpoint());
            }
        }
        for (Edge edge : edgesByTarget.values()) {
            if (edge.target().variable() != null) {
                follow(edge);
            }
        }
        return new SspSystem(
                elements.components(),
                connections,
                List.copyOf(settings.values()),
                inputs,
                startTime,
                List.copyOf(warnings));
    }

    /** Start and end say nothing of the direction; the kinds of the connectors do. */
    private void connect(String system, XmlElement node) throws InputException {
        SspConnector start = end(system, node, "start");
        SspConnector end = end(system, node, "end");
        boolean forward = sends(start, system, node);
        if (forward == sends(end, system, node)) {
            throw SspXml.broken(
                    node,
                    "'" + start.path() + "' and '" + end.path() + "' both " + (forward ? "send" : "receive"),
                    "connect an output to an input");
        }
        Edge edge = forward ? new Edge(start, end, node) : new Edge(end, start, node);
        Edge earlier = edgesByTarget.put(edge.target(), edge);
        if (earlier != null) {
            String both =
                    "'" + earlier.source().path() + "' and '" + edge.source().path() + "'";
            throw SspXml.broken(
                    node,
                    "'" + edge.target().path() + "' is driven by both " + both,
                    "remove one; an input has one source");
        }
    }

    private SspConnector end(String system, XmlElement connection, String which) throws InputException {
        String element = connection.get(which + "Element");
        return elements.connector(
                element.isEmpty() ? system : SspConnector.path(system, element),
                connection.get(which + "Connector"),
                connection);
    }

    private boolean sends(SspConnector connector, String system, XmlElement connection) throws InputException {
        Variable variable = connector.variable();
        if (variable != null) {
            return variable.causality() != Causality.INPUT && variable.causality() != Causality.PARAMETER;
        }
        String kind = connector.kind();
        if (!INWARD.contains(kind) && !OUTWARD.contains(kind)) {
            throw SspXml.unsupported(
                    connection,
                    "the kind '" + kind + "' of the connector '" + connector.path() + "'",
                    "make it an input or an output");
        }
        return INWARD.contains(kind) == connector.owner().equals(system);
    }

    private void bind(String holder, XmlElement binding) throws InputException {
        List<ParameterBindings.Value> values = parameters.of(binding);
        unapplied.add(holder, binding, values);
        bindingsRead++;
        for (ParameterBindings.Value value : values) {
            for (SspConnector connector : elements.named(holder, value.name())) {
                bound.put(connector.identity(), new BoundValue(connector, value, holder, bindingsRead));
            }
        }
    }

    /** Gives a variable a value that comes to it along a route. */
    private void set(BoundValue given, List<Edge> route, Endpoint target) throws InputException {
        Unit unit = given.connector().unit().isGiven()
                ? given.connector().unit()
                : given.value().unit();
        SspSystem.Setting setting = parameters.setting(given.value(), unit, along(route, unit), target);
        Variable variable = target.variable();
        if (variable.settable()) {
            settings.put(target.identity(), setting);
        } else if (variable.causality() == Causality.PARAMETER
                || variable.variability() == Variable.Variability.CONSTANT) {
            if (variable.type() != Variable.Type.STRING && setting.number() != variable.start()) {
                throw SspXml.unsupported(
                        given.value().typed(),
                        "another value for the constant or structural parameter '" + target.name() + "'",
                        "export its FMU with that value");
            }
        } else {
            throw SspXml.broken(
                    given.value().typed(),
                    "'" + target.name() + "' is " + variable.causality().phrase()
                            + " that its FMU computes, so this value has no effect",
                    "remove the value from the archive, or give it to the parameters that it follows from");
        }
    }

    /** The value nearest to the start of a route counts, unless a binding further along overrides it. */
    private void setAlong(List<Edge> route, Endpoint target) throws InputException {
        BoundValue best = null;
        int start = 0;
        for (int index = 0; index <= route.size(); index++) {
            SspConnector connector = index < route.size()
                    ? route.get(index).source()
                    : route.getLast().target();
            BoundValue given = bound.get(connector.identity());
            if (given != null && (best == null || given.overrides(best))) {
                best = given;
                start = index;
            }
        }
        if (best != null) {
            set(best, route.subList(start, route.size()), target);
        }
    }

    /** Follows the connections into a component's variable back to where its value comes from. */
    private void follow(Edge last) throws InputException {
        var route = new ArrayList<Edge>();
        for (Edge edge = last; edge != null; edge = edgesByTarget.get(edge.source())) {
            if (route.size() == edgesByTarget.size()) {
                throw SspXml.broken(
                        edge.node(),
                        "'" + edge.target().path() + "' is fed by itself alone",
                        "connect it to a component");
            }
            route.addFirst(edge);
        }
        SspConnector origin = route.getFirst().source();
        Endpoint target = last.target().endpoint();
        if (origin.variable() != null) {
            Endpoint source = origin.endpoint();
            Causality from = source.variable().causality();
            Causality to = target.variable().causality();
            if (from != Causality.OUTPUT || to != Causality.INPUT) {
                throw SspXml.unsupported(
                        last.node(),
                        "a connection from " + from.phrase() + " to " + to.phrase(),
                        "connect an output to an input, or give '" + target.name() + "' a value");
            }
            LinearTransformation linear = along(route, origin.unit());
            connections.add(new Connection(source, target, linear.gain(), linear.offset()));
            settings.remove(target.identity());
        } else {
            setAlong(route, target);
        }
        if (origin.owner().isEmpty() && origin.kind().equals("input")) {
            inputs.computeIfAbsent(origin.name(), _ -> new ArrayList<>()).add(target);
            if (!along(route, origin.unit()).equals(LinearTransformation.IDENTITY)) {
                String warning = "a spec drives '" + target.name()
                        + "' by itself and in its own unit, not through the system's input '" + origin.name() + "'";
                warnings.add(last.node().locate(warning));
            }
        }
    }

    /** On each connection the unit is converted first, and the transformation follows. */
    private LinearTransformation along(List<Edge> route, Unit firstUnit) throws InputException {
        LinearTransformation linear = LinearTransformation.IDENTITY;
        Unit unit = firstUnit;
        for (Edge edge : route) {
            Unit next = edge.target().unit();
            boolean suppressed = edge.node().isTrue("suppressUnitConversion");
            if (!suppressed) {
                linear = linear.then(units.conversion(unit, next, edge.node()));
            }
            linear = linear.then(SspXml.transformation(edge.node()));
            unit = next.isGiven() || suppressed ? next : unit;
        }
        return linear;
    }
}
