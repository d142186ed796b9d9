package org.tspec.semantics.check;

import static org.tspec.semantics.common.SpecException.quietly;
import static org.tspec.semantics.common.SpecException.resolved;

import com.google.common.collect.Sets;
import com.google.common.graph.Traverser;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.model.Assignment;
import org.tspec.model.Drive;
import org.tspec.model.FmuInstance;
import org.tspec.model.Input;
import org.tspec.model.Output;
import org.tspec.model.Port;
import org.tspec.model.Reference;
import org.tspec.model.Statement;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.model.VariableReference;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Definitions;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.semantics.system.Wiring;
import org.tspec.semantics.table.DriveLookup;

/** Finds FMUs from which no connection leads to what is judged: a test would pass whatever they do. */
record SignalPathChecks(ProblemReporter reporter, SystemDeclaration system) {

    /** An archive's components are left alone, as a spec may look at only some of them and cannot remove the others. */
    void check() {
        if (hasChoice()) {
            reporter.each(Body.all(system, FmuInstance.class), instance -> check(instance));
        }
    }

    /** With one FMU there is nothing to connect, and without outputs nothing to judge. */
    private boolean hasChoice() {
        return SystemLookup.instances(system).count() > 1 && Body.has(system, Output.class);
    }

    private void check(FmuInstance instance) {
        String name = instance.getName();
        boolean connected = connections().stream()
                .anyMatch(connection -> connection.source().instance().equals(name)
                        || connection.target().instance().equals(name));
        boolean driven = Body.all(system, Input.class)
                .flatMap(Wiring::targets)
                .anyMatch(target -> nameOf(target).equals(name));
        Set<String> observed = upstreamOf(Body.all(system, Output.class));
        List<Endpoint> outputs = signals(instance, Variable.Causality.OUTPUT);
        String observe = outputs.isEmpty()
                ? "connect it, or remove it"
                : "connect it, or remove it; to run it on its own, add before this: " + outputFor(outputs.getFirst());
        if (!connected && !driven && !observed.contains(name)) {
            throw Problem.UNCONNECTED.at(instance, "nothing connects '" + name + "' to the system", observe);
        }
        if (!connected && !driven && Body.has(system, Input.class)) {
            List<Endpoint> open = openInputs(instance).toList();
            if (!open.isEmpty()
                    && open.size()
                            == signals(instance, Variable.Causality.INPUT).size()) {
                throw Problem.UNCONNECTED.at(
                        instance,
                        "nothing connects '" + name + "' to the system, so its outputs answer no input",
                        "connect '" + open.getFirst().name() + "'; to leave it at rest, add before this: "
                                + Wiring.setToStart(open.getFirst()));
            }
        }
        Optional<Endpoint> waiting = SystemLookup.instances(system)
                .filter(other -> !observed.contains(name) && observed.contains(other.getName()))
                .flatMap(this::openInputs)
                .filter(input -> outputs.stream().anyMatch(output -> fits(output.variable(), input.variable())))
                .findFirst();
        if (waiting.isPresent()) {
            throw Problem.UNCONNECTED.at(
                    instance,
                    "no output of '" + name + "' leads to an output of the system, and nothing drives '"
                            + waiting.get().name() + "'",
                    observe);
        }
    }

    private static boolean fits(Variable output, Variable input) {
        return output.type() == input.type()
                && output.declaredUnit().conversionTo(input.declaredUnit()).isPresent();
    }

    /** What a job does to its FMUs must be able to reach what it judges. */
    void check(SystemJob job) {
        if (!hasChoice()) {
            return;
        }
        Set<String> observed = upstreamOf(Body.all(system, Output.class));
        Set<String> driven = new TreeSet<>();
        for (Statement statement : Body.withSteps(job, Statement.class).toList()) {
            for (VariableReference target : targets(statement, observed)) {
                List<Endpoint> outputs = signals(resolved(target.getInstance()), Variable.Causality.OUTPUT);
                if (!observed.contains(nameOf(target)) && !outputs.isEmpty()) {
                    throw Problem.UNCONNECTED.at(
                            statement,
                            "this never arrives at an output of '" + system.getName()
                                    + "', as no connection leads there from '" + nameOf(target) + "'",
                            "connect it in the system, or observe it there with: " + outputFor(outputs.getFirst()));
                }
                if (target.eContainer() instanceof Input) {
                    driven.add(nameOf(target));
                }
            }
        }
        Set<String> judged = upstreamOf(Body.withSteps(job, Statement.class)
                .filter(statement -> !(statement instanceof Drive))
                .flatMap(statement -> Definitions.allIn(statement, Reference.class).stream())
                .flatMap(use -> use.getTarget() instanceof Output output
                        ? SystemLookup.port(system, output.getName()).stream()
                        : Stream.empty()));
        if (!driven.isEmpty() && !judged.isEmpty() && driven.stream().noneMatch(judged::contains)) {
            throw Problem.UNCONNECTED.atName(
                    job,
                    "'" + job.getName() + "' drives " + Hints.list(driven) + " and judges " + Hints.list(judged)
                            + ", but no connection leads from the one to the other",
                    "add the connection to '" + system.getName() + "'");
        }
    }

    /** Of an input's variables it is enough that one is in an instance which is observed. */
    private static List<VariableReference> targets(Statement statement, Set<String> observed) {
        Stream<VariableReference> driven = DriveLookup.inputsOf(statement).flatMap(input -> {
            List<VariableReference> seen = Wiring.targets(input)
                    .filter(target -> observed.contains(nameOf(target)))
                    .toList();
            return seen.isEmpty() ? Wiring.targets(input).limit(1) : seen.stream();
        });
        return Stream.concat(driven, Body.targetOf(statement).stream()).toList();
    }

    /** The instances of these ports, and all from which connections lead to them. */
    private Set<String> upstreamOf(Stream<? extends Port> ports) {
        List<Connection> connections = connections();
        Traverser<String> upstream = Traverser.forGraph(instance -> connections.stream()
                .filter(connection -> connection.target().instance().equals(instance))
                .map(connection -> connection.source().instance())
                .toList());
        return Sets.newTreeSet(upstream.breadthFirst(
                ports.flatMap(port -> Wiring.variablesOf(port).limit(1))
                        .map(SignalPathChecks::nameOf)
                        .toList()));
    }

    /** Its inputs that the system neither connects, nor declares, nor sets. */
    private Stream<Endpoint> openInputs(FmuInstance instance) {
        Stream<VariableReference> named = Stream.concat(
                Body.all(system, Input.class).flatMap(Wiring::targets),
                Body.all(system, Assignment.class).map(Assignment::getTarget));
        List<String> given = Stream.concat(
                        Wiring.connectedInputs(system),
                        named.map(reference -> Wiring.endpointOf(reference).identity()))
                .toList();
        return signals(instance, Variable.Causality.INPUT).stream().filter(input -> !given.contains(input.identity()));
    }

    private List<Connection> connections() {
        return quietly(() -> Wiring.connections(system));
    }

    private static List<Endpoint> signals(FmuInstance instance, Variable.Causality causality) {
        return Wiring.endpoints(instance, causality)
                .filter(signal -> signal.variable().type() != Variable.Type.STRING)
                .toList();
    }

    private static String nameOf(VariableReference reference) {
        return resolved(resolved(reference).getInstance()).getName();
    }

    private static String outputFor(Endpoint output) {
        String name = output.variable().name();
        return "output " + SpecPrinter.name(output.instance() + "_" + name) + " = "
                + SpecPrinter.variable(output.instance(), name);
    }
}
