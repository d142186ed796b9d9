package org.tspec.semantics.system;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.xtext.resource.XtextResource;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.Numbers;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.model.Connect;
import org.tspec.model.ConnectAll;
import org.tspec.model.FmuInstance;
import org.tspec.model.Ssp;
import org.tspec.model.Statement;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.VariableReference;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.semantics.expression.Values;

/** The connections of a system, checked one by one. */
public final class Wiring {
    private Wiring() {}

    /** The statements of a system that connect something. */
    public static List<Statement> statements(SystemDeclaration system) {
        return system.getStatements().stream()
                .filter(statement ->
                        statement instanceof Connect || statement instanceof ConnectAll || statement instanceof Ssp)
                .toList();
    }

    public static List<Connection> connections(SystemDeclaration system) {
        return statements(system).stream()
                .flatMap(statement -> connections(statement).stream())
                .toList();
    }

    /** What one of the {@link #statements} connects. */
    public static List<Connection> connections(Statement statement) {
        return switch (statement) {
            case Connect connect -> List.of(connection(connect));
            // It goes through every variable of both FMUs, and many checks ask. No constant bears on it.
            case ConnectAll all ->
                ((XtextResource) all.eResource())
                        .getCache()
                        .get(List.of("connections", all), all.eResource(), () -> List.copyOf(byName(all)));
            case Ssp ssp ->
                Ssps.system(ssp).connections().stream()
                        .map(connection -> checked(connection, ssp, true))
                        .toList();
            default -> List.of();
        };
    }

    public static Endpoint endpoint(VariableReference reference) {
        Variable variable = Fmus.variable(reference);
        return new Endpoint(reference.getInstance().getName(), variable);
    }

    private static Connection connection(Connect connect) {
        Fmus.variable(connect.getSource(), Wiring::isOutput, "feed a connection", "its outputs are");
        Fmus.variable(connect.getTarget(), Wiring::isInput, "be driven", "its inputs are");
        var connection = new Connection(
                endpoint(connect.getSource()),
                endpoint(connect.getTarget()),
                connect.getGain() == null ? 1 : Values.plainNumber(connect.getGain(), null),
                connect.getOffset() == null ? 0 : Values.plainNumber(connect.getOffset(), null));
        return checked(connection, connect, connect.getGain() != null || connect.getOffset() != null);
    }

    private static List<Connection> byName(ConnectAll all) {
        FmuInstance source = SpecException.resolved(all.getSource());
        FmuInstance target = SpecException.resolved(all.getTarget());
        Map<String, Variable> outputs = variables(source, Wiring::isOutput);
        Map<String, Variable> inputs = variables(target, Wiring::isInput);
        var connections = new ArrayList<Connection>();
        outputs.forEach((name, output) -> {
            Variable input = inputs.get(name);
            if (input != null) {
                var connection = new Connection(
                        new Endpoint(source.getName(), output), new Endpoint(target.getName(), input), 1, 0);
                connections.add(checked(connection, all, false));
            }
        });
        if (connections.isEmpty()) {
            throw new SpecException(
                    all,
                    "no-match",
                    "no output of '" + source.getName() + "' has the name of an input of '" + target.getName() + "'",
                    "connect them one by one; the outputs are " + listed(outputs) + ", and the inputs "
                            + listed(inputs));
        }
        return connections;
    }

    private static String listed(Map<String, Variable> variables) {
        return variables.isEmpty() ? "none" : Hints.list(variables.keySet());
    }

    private static Map<String, Variable> variables(FmuInstance instance, Predicate<Variable> wanted) {
        var variables = new LinkedHashMap<>(Fmus.variables(instance));
        variables.values().removeIf(wanted.negate());
        return variables;
    }

    private static boolean isOutput(Variable variable) {
        return variable.causality() == Variable.Causality.OUTPUT;
    }

    static boolean isInput(Variable variable) {
        return variable.causality() == Variable.Causality.INPUT;
    }

    /** {@code converted} means that the units have been seen to. */
    private static Connection checked(Connection connection, Statement place, boolean converted) {
        Variable output = connection.source().variable();
        Variable input = connection.target().variable();
        String source = "'" + connection.source().name() + "'";
        String target = "'" + connection.target().name() + "'";
        if (output.type() != input.type()) {
            throw new SpecException(
                    place,
                    TypeRules.CODE,
                    source + " is " + phrase(output) + ", but " + target + " is " + phrase(input),
                    "connect variables of one type");
        }
        if (output.type() == Variable.Type.STRING) {
            throw new SpecException(
                    place,
                    TypeRules.CODE,
                    source + " is text, which cannot be a signal",
                    "connect only numbers and Booleans, and give text with 'set'");
        }
        requireSameNumbers(connection, place);
        if (connection.transforms() && output.type() != Variable.Type.REAL) {
            throw new SpecException(
                    place,
                    TypeRules.CODE,
                    source + " is " + phrase(output) + ", which takes no gain or offset",
                    "leave them out");
        }
        if (!converted
                && !output.unit().isEmpty()
                && !input.unit().isEmpty()
                && !output.unit().equals(input.unit())) {
            throw new SpecException(
                    place,
                    "unit",
                    source + " is in " + output.unit() + ", but " + target + " is in " + input.unit(),
                    "state the conversion, as in: connect "
                            + connection.source().name() + " -> "
                            + connection.target().name() + " gain 3.6 (or gain 1, for two spellings of one unit)");
        }
        return connection;
    }

    /** A connection passes an item's number, which must mean that item at the other end too. */
    private static void requireSameNumbers(Connection connection, Statement place) {
        for (EnumerationType.Item sent :
                connection.source().variable().enumeration().items()) {
            for (EnumerationType.Item taken :
                    connection.target().variable().enumeration().items()) {
                if (sent.name().equals(taken.name()) && sent.value() != taken.value()) {
                    throw new SpecException(
                            place,
                            TypeRules.CODE,
                            "the item " + sent.name() + " is " + Numbers.exact(sent.value()) + " in '"
                                    + connection.source().name() + "', but " + Numbers.exact(taken.value()) + " in '"
                                    + connection.target().name() + "'",
                            "export both FMUs with the same numbers for their items");
                }
            }
        }
    }

    public static String phrase(Variable variable) {
        return switch (variable.type()) {
            case REAL -> "a real number";
            case INTEGER -> "a whole number";
            case BOOLEAN -> "a Boolean";
            case STRING -> "text";
        };
    }

    /** The endpoint of a reference whose own mistakes are reported there. */
    public static Endpoint endpointOf(VariableReference reference) {
        return SpecException.quietly(() -> endpoint(reference));
    }

    /** Whether a reference means an endpoint, under any of the names of its variable. */
    public static boolean isSame(VariableReference reference, Endpoint endpoint) {
        return endpointOf(reference).identity().equals(endpoint.identity());
    }

    public static boolean isConnected(Endpoint input, SystemDeclaration system) {
        return SpecException.quietly(() -> connections(system)).stream()
                .anyMatch(connection -> connection.target().identity().equals(input.identity()));
    }

    /** The variable of another system that a job's statement means there: in the FMU of that name, or in the only one. */
    public static Endpoint counterpart(VariableReference reference, SystemDeclaration peer) {
        Endpoint own = endpointOf(reference);
        List<FmuInstance> instances = Systems.instances(peer).toList();
        return instances.stream()
                .filter(instance -> instances.size() == 1 || own.instance().equals(instance.getName()))
                .flatMap(instance -> Stream.ofNullable(
                                Fmus.variables(instance).get(own.variable().name()))
                        .filter(variable -> variable.type() == own.variable().type()
                                && variable.causality() == own.variable().causality()
                                && variable.settable() == own.variable().settable())
                        .map(variable -> new Endpoint(instance.getName(), variable)))
                .findFirst()
                .orElseThrow(() -> new SpecException(
                        reference,
                        "unknown-variable",
                        "'" + peer.getName() + "', which this test compares with, has no variable like '" + own.name()
                                + "'",
                        "both systems get this statement; to give it to one, move it into that system"));
    }

    /** The statement that gives an input of an FMU the value that it has anyway. */
    public static String setToStart(Endpoint input) {
        Variable variable = input.variable();
        return "set " + SpecPrinter.variable(input.instance(), variable.name()) + " = "
                + (variable.type() == Variable.Type.BOOLEAN
                        ? String.valueOf(variable.start() != 0)
                        : Numbers.exact(variable.start()));
    }
}
