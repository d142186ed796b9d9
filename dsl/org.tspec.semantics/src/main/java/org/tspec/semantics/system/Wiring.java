package org.tspec.semantics.system;

import static org.tspec.semantics.common.SpecException.quietly;
import static org.tspec.semantics.common.SpecException.resolved;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.Numbers;
import org.tspec.core.unit.LinearTransformation;
import org.tspec.core.unit.Unit;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.fmi.coupling.SignalTerminal;
import org.tspec.fmi.coupling.Transformation;
import org.tspec.fmi.ssp.SspSystem;
import org.tspec.model.Assignment;
import org.tspec.model.Connect;
import org.tspec.model.ConnectAll;
import org.tspec.model.FmuInstance;
import org.tspec.model.Input;
import org.tspec.model.Port;
import org.tspec.model.Ssp;
import org.tspec.model.Statement;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.VariableReference;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Environment;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.syntax.ModelCache;
import org.tspec.syntax.SourceText;

/** The connections of a system, checked one by one. */
public final class Wiring {
    private Wiring() {}

    /** The statements of a system that connect something. */
    public static List<Statement> statements(SystemDeclaration system) {
        return Body.all(system, Statement.class)
                .filter(statement ->
                        statement instanceof Connect || statement instanceof ConnectAll || statement instanceof Ssp)
                .toList();
    }

    public static List<Connection> connections(SystemDeclaration system) {
        return Environment.cached(
                List.of(Connection.class, system),
                system,
                () -> statements(system).stream()
                        .flatMap(statement -> connections(statement).stream())
                        .toList());
    }

    /** What one of the {@link #statements} connects. */
    public static List<Connection> connections(Statement statement) {
        return switch (statement) {
            case Connect connect -> List.of(connection(connect));
            // It goes through every variable of both FMUs, and many checks ask. No constant bears on it.
            case ConnectAll all ->
                ModelCache.get(
                        all,
                        Connection.class,
                        () -> byName(all).stream()
                                .filter(connection -> !isReplaced(connection, all))
                                .toList());
            case Ssp ssp -> connections(ssp);
            default -> List.of();
        };
    }

    /** A system may connect an input anew that a statement which it inherits has connected by name. */
    private static boolean isReplaced(Connection connection, ConnectAll all) {
        return !SourceText.original(all).equals(all)
                && Body.all((SystemDeclaration) all.eContainer(), Connect.class)
                        .anyMatch(connect -> isSame(connect.getTarget(), connection.target()));
    }

    private static List<Connection> connections(Ssp ssp) {
        SspSystem contents = SspLookup.contents(ssp);
        if (contents.conflicts().stream()
                .anyMatch(conflict ->
                        conflict.source() != null && !isOverridden(conflict, (SystemDeclaration) ssp.eContainer()))) {
            throw SpecException.elsewhere();
        }
        return contents.connections().stream()
                .map(connection -> checked(connection, ssp))
                .toList();
    }

    /** A system's own value takes the place of an archive's, and its own connection or input that of either. */
    public static boolean isOverridden(SspSystem.UnitConflict conflict, SystemDeclaration system) {
        return Streams.concat(
                        Body.all(system, Connect.class).map(Connect::getTarget),
                        Body.all(system, Input.class).flatMap(Wiring::targets),
                        Body.all(system, Assignment.class)
                                .filter(_ -> conflict.source() == null)
                                .map(Assignment::getTarget))
                .anyMatch(target -> isSame(target, conflict.target()));
    }

    public static Endpoint endpoint(VariableReference reference) {
        Variable variable = FmuLookup.variable(reference);
        return new Endpoint(reference.getInstance().getName(), variable);
    }

    private static Connection connection(Connect connect) {
        FmuLookup.variable(connect.getSource(), Wiring::isOutput, "feed a connection", "its outputs are");
        FmuLookup.variable(connect.getTarget(), Variable::drivable, "be driven", "its inputs are");
        var connection = new Connection(
                endpoint(connect.getSource()),
                endpoint(connect.getTarget()),
                StaticValue.plainNumberOr(connect.getGain(), 1),
                StaticValue.plainNumberOr(connect.getOffset(), 0));
        boolean stated = connect.getGain() != null || connect.getOffset() != null;
        return stated ? checked(connection, connect) : converting(checked(connection, connect), connect);
    }

    private static List<Connection> byName(ConnectAll all) {
        FmuInstance source = resolved(all.getSource());
        FmuInstance target = resolved(all.getTarget());
        Map<String, Variable> outputs = variables(source, Wiring::isOutput);
        Map<String, Variable> inputs = variables(target, Wiring::isInput);
        var connections = new ArrayList<Connection>();
        outputs.forEach((name, output) -> {
            Variable input = inputs.get(name);
            if (input != null) {
                var connection = new Connection(
                        new Endpoint(source.getName(), output), new Endpoint(target.getName(), input), 1, 0);
                connections.add(converting(checked(connection, all), all));
            }
        });
        if (connections.isEmpty()) {
            throw Problem.NO_MATCH.at(
                    all,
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
        var variables = new LinkedHashMap<>(FmuLookup.variables(instance));
        variables.values().removeIf(wanted.negate());
        return variables;
    }

    private static boolean isOutput(Variable variable) {
        return variable.causality() == Variable.Causality.OUTPUT;
    }

    private static boolean isInput(Variable variable) {
        return variable.causality() == Variable.Causality.INPUT;
    }

    private static Connection checked(Connection connection, Statement place) {
        Variable output = connection.source().variable();
        Variable input = connection.target().variable();
        String source = "'" + connection.source().name() + "'";
        String target = "'" + connection.target().name() + "'";
        if (output.type() != input.type()) {
            throw Problem.TYPE.at(
                    place,
                    source + " is " + phrase(output) + ", but " + target + " is " + phrase(input),
                    "connect variables of one type");
        }
        if (output.type() == Variable.Type.STRING) {
            throw Problem.TYPE.at(
                    place,
                    source + " is text, which cannot be a signal",
                    "connect only numbers and Booleans, and give text with 'set'");
        }
        if (connection.transformation().mapping().isEmpty()) {
            requireSameNumbers(connection.source(), connection.target(), place);
        }
        if (connection.transforms() && output.type() != Variable.Type.REAL) {
            throw Problem.TYPE.at(
                    place, source + " is " + phrase(output) + ", which takes no gain or offset", "leave them out");
        }
        return connection;
    }

    /** The connection with the conversion between the units of its ends. */
    private static Connection converting(Connection plain, Statement place) {
        Endpoint source = plain.source();
        Endpoint target = plain.target();
        String cure = "connect other variables, or state the conversion, as in: connect " + source.name() + " -> "
                + target.name() + " gain 1";
        return new Connection(source, target, Transformation.of(conversion(source, target, place, cure)));
    }

    private static LinearTransformation conversion(Endpoint source, Endpoint target, EObject place, String cure) {
        Unit from = source.variable().declaredUnit();
        Unit to = target.variable().declaredUnit();
        return from.conversionTo(to)
                .filter(found -> found.isIdentity() || source.variable().type() == Variable.Type.REAL)
                .orElseThrow(() -> Problem.UNIT.at(
                        place,
                        "'" + source.name() + "' is in " + from.name() + ", but '" + target.name() + "' is in "
                                + to.name() + ", and " + from.obstacleTo(to),
                        cure));
    }

    /** A connection passes an item's number, which must mean that item at the other end too. */
    public static void requireSameNumbers(Endpoint source, Endpoint target, EObject place) {
        for (EnumerationType.Item sent : source.variable().enumeration().items()) {
            for (EnumerationType.Item taken : target.variable().enumeration().items()) {
                if (sent.name().equals(taken.name()) && sent.value() != taken.value()) {
                    throw Problem.TYPE.at(
                            place,
                            "the item " + sent.name() + " is " + Numbers.exact(sent.value()) + " in '" + source.name()
                                    + "', but " + Numbers.exact(taken.value()) + " in '" + target.name() + "'",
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
        return quietly(() -> endpoint(reference));
    }

    /** Whether a reference means an endpoint, under any of the names of its variable. */
    public static boolean isSame(VariableReference reference, Endpoint endpoint) {
        return endpointOf(reference).identity().equals(endpoint.identity());
    }

    public static boolean isConnected(Endpoint input, SystemDeclaration system) {
        return connectedInputs(system).anyMatch(input.identity()::equals);
    }

    /** The variable of another system that a job's statement means there: in the FMU of that name, or in the only one. */
    public static Endpoint counterpart(VariableReference reference, SystemDeclaration peer) {
        Endpoint own = endpointOf(reference);
        List<FmuInstance> instances = SystemLookup.instances(peer).toList();
        Variable wanted = own.variable();
        for (FmuInstance instance : instances) {
            boolean meant = instances.size() == 1 || own.instance().equals(instance.getName());
            Variable variable = meant ? FmuLookup.variables(instance).get(wanted.name()) : null;
            if (variable != null
                    && variable.type() == wanted.type()
                    && variable.causality() == wanted.causality()
                    && variable.settable() == wanted.settable()) {
                return new Endpoint(instance.getName(), variable);
            }
        }
        throw Problem.UNKNOWN_VARIABLE.at(
                reference,
                "'" + peer.getName() + "', which this test compares with, has no variable like '" + own.name() + "'",
                "both systems get this statement; to give it to one, move it into that system");
    }

    /** The statement that gives an input of an FMU the value that it has anyway. */
    public static String setToStart(Endpoint input) {
        Variable variable = input.variable();
        return "set " + SpecPrinter.variable(input.instance(), variable.name()) + " = "
                + (variable.type() == Variable.Type.BOOLEAN
                        ? String.valueOf(variable.start() != 0)
                        : Numbers.exact(variable.start()));
    }

    /** The variables of an instance that are its inputs, or its outputs. */
    public static Stream<Endpoint> endpoints(FmuInstance instance, Variable.Causality causality) {
        return FmuLookup.variables(instance).values().stream()
                .filter(variable -> variable.causality() == causality)
                .map(variable -> new Endpoint(instance.getName(), variable));
    }

    /** The {@link Endpoint#identity} of each input that a connection feeds. */
    public static Stream<String> connectedInputs(SystemDeclaration system) {
        return quietly(() -> connections(system)).stream()
                .map(connection -> connection.target().identity());
    }

    /** The input of a system that drives a variable. */
    public static Optional<Input> inputFor(Endpoint variable, SystemDeclaration system) {
        return Body.all(system, Input.class)
                .filter(input -> drives(input, variable))
                .findFirst();
    }

    /** The variables that an input of a system feeds. The first gives it its type and its unit. */
    public static Stream<VariableReference> targets(Input input) {
        return variablesOf(input);
    }

    /** The variables of FMUs behind a port, also where it names a connector of an archive's top system. */
    public static Stream<VariableReference> variablesOf(Port port) {
        return bindings(port).flatMap(SspLookup::behind);
    }

    /** The references that a port's statement has. */
    public static Stream<VariableReference> bindings(Port port) {
        return Stream.concat(
                Stream.of(port.getBinding()),
                port instanceof Input input ? input.getFurtherBindings().stream() : Stream.empty());
    }

    /** The same variables, with what happens to a value on its way. Each of an input's gets it in its own unit. */
    public static List<SignalTerminal> terminals(Port port) {
        Endpoint first = endpoint(port.getBinding());
        return bindings(port)
                .flatMap(binding -> {
                    Endpoint bound = endpoint(binding);
                    LinearTransformation conversion =
                            conversion(first, bound, binding, "give each an input of its own");
                    return SspLookup.terminals(binding)
                            .orElse(List.of(new SignalTerminal(bound, Transformation.NONE)))
                            .stream()
                            .map(terminal -> new SignalTerminal(
                                    terminal.endpoint(),
                                    terminal.transformation().after(conversion)));
                })
                .toList();
    }

    public static boolean drives(Input input, Endpoint variable) {
        return targets(input).anyMatch(target -> isSame(target, variable));
    }
}
