package org.tspec.semantics.check;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.io.table.UnitNames;
import org.tspec.model.Assignment;
import org.tspec.model.Drive;
import org.tspec.model.DriveFrom;
import org.tspec.model.Expect;
import org.tspec.model.FmuInstance;
import org.tspec.model.Input;
import org.tspec.model.Output;
import org.tspec.model.Port;
import org.tspec.model.Reference;
import org.tspec.model.Statement;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.model.VariableReference;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Expectations;
import org.tspec.semantics.system.Fmus;
import org.tspec.semantics.system.Systems;
import org.tspec.semantics.system.Wiring;
import org.tspec.semantics.table.TableDrives;

/** Finds FMUs from which no connection leads to what is judged: a test would pass whatever they do. */
record SignalPathChecks(ProblemReporter reporter, SystemDeclaration system) {
    private static final String CODE = "unconnected";

    /** An archive's components are left alone, as a spec may look at only some of them and cannot remove the others. */
    void check() {
        if (hasChoice()) {
            reporter.each(Blocks.all(system, FmuInstance.class), instance -> check(instance));
        }
    }

    /** With one FMU there is nothing to connect, and without outputs nothing to judge. */
    private boolean hasChoice() {
        return Systems.instances(system).count() > 1 && Blocks.has(system, Output.class);
    }

    private void check(FmuInstance instance) {
        String name = instance.getName();
        boolean connected = connections().stream()
                .anyMatch(connection -> connection.source().instance().equals(name)
                        || connection.target().instance().equals(name));
        boolean driven = Blocks.all(system, Input.class)
                .anyMatch(input -> nameOf(input.getBinding()).equals(name));
        Set<String> observed = upstreamOf(Blocks.all(system, Output.class));
        List<Variable> outputs = variables(instance, Variable.Causality.OUTPUT);
        String observe = outputs.isEmpty()
                ? "connect it, or remove it"
                : "connect it, or remove it; to run it on its own, add before this: "
                        + outputFor(instance, outputs.getFirst());
        if (!connected && !driven && !observed.contains(name)) {
            throw new SpecException(instance, CODE, "nothing connects '" + name + "' to the system", observe);
        }
        if (!connected && !driven && Blocks.has(system, Input.class)) {
            List<Endpoint> open = openInputs(instance).toList();
            if (!open.isEmpty()
                    && open.size()
                            == variables(instance, Variable.Causality.INPUT).size()) {
                throw new SpecException(
                        instance,
                        CODE,
                        "nothing connects '" + name + "' to the system, so its outputs answer no input",
                        "connect '" + open.getFirst().name() + "'; to leave it at rest, add before this: "
                                + Wiring.setToStart(open.getFirst()));
            }
        }
        if (!observed.contains(name)) {
            Systems.instances(system)
                    .filter(other -> observed.contains(other.getName()))
                    .flatMap(this::openInputs)
                    .filter(input -> outputs.stream().anyMatch(output -> fits(output, input.variable())))
                    .findFirst()
                    .ifPresent(input -> {
                        throw new SpecException(
                                instance,
                                CODE,
                                "no output of '" + name + "' leads to an output of the system, and nothing drives '"
                                        + input.name() + "'",
                                observe);
                    });
        }
    }

    private static boolean fits(Variable output, Variable input) {
        return output.type() == input.type()
                && (!UnitNames.differ(output.unit(), input.unit())
                        || UnitNames.conversion(output.unit(), input.unit()).isPresent());
    }

    /** What a job does to its FMUs must be able to reach what it judges. */
    void check(SystemJob job) {
        if (!hasChoice()) {
            return;
        }
        Set<String> observed = upstreamOf(Blocks.all(system, Output.class));
        Set<String> driven = new TreeSet<>();
        for (Statement statement : job.getStatements()) {
            for (VariableReference target : targets(statement)) {
                List<Variable> outputs =
                        variables(SpecException.resolved(target.getInstance()), Variable.Causality.OUTPUT);
                if (!observed.contains(nameOf(target)) && !outputs.isEmpty()) {
                    throw new SpecException(
                            statement,
                            CODE,
                            "this never arrives at an output of '" + system.getName()
                                    + "', as no connection leads there from '" + nameOf(target) + "'",
                            "connect it in the system, or observe it there with: "
                                    + outputFor(target.getInstance(), outputs.getFirst()));
                }
                if (target.eContainer() instanceof Input) {
                    driven.add(nameOf(target));
                }
            }
        }
        Set<String> judged = upstreamOf(job.getStatements().stream()
                .filter(statement -> !(statement instanceof Drive))
                .map(statement -> statement instanceof Expect expect ? Expectations.condition(expect) : statement)
                .flatMap(formula -> EcoreUtil2.eAllOfType(formula, Reference.class).stream())
                .flatMap(use -> use.getTarget() instanceof Output output
                        ? Systems.port(system, output.getName()).stream()
                        : Stream.empty()));
        if (!driven.isEmpty() && !judged.isEmpty() && driven.stream().noneMatch(judged::contains)) {
            throw SpecException.atName(
                    job,
                    CODE,
                    "'" + job.getName() + "' drives " + Hints.list(driven) + " and judges " + Hints.list(judged)
                            + ", but no connection leads from the one to the other",
                    "add the connection to '" + system.getName() + "'");
        }
    }

    private static List<VariableReference> targets(Statement statement) {
        if (statement instanceof DriveFrom drive) {
            return SpecException.quietly(() -> TableDrives.columns(drive)).keySet().stream()
                    .map(Input::getBinding)
                    .toList();
        }
        return Blocks.inputOf(statement)
                .map(input -> SpecException.resolved(input).getBinding())
                .or(() -> Blocks.targetOf(statement))
                .stream()
                .toList();
    }

    /** The instances of these ports, and all from which connections lead to them. */
    private Set<String> upstreamOf(Stream<? extends Port> ports) {
        Set<String> found = ports.map(port -> nameOf(port.getBinding())).collect(Collectors.toCollection(TreeSet::new));
        List<Connection> connections = connections();
        for (int known = 0; known < found.size(); ) {
            known = found.size();
            for (Connection connection : connections) {
                if (found.contains(connection.target().instance())) {
                    found.add(connection.source().instance());
                }
            }
        }
        return found;
    }

    /** Its inputs that the system neither connects, nor declares, nor sets. */
    private Stream<Endpoint> openInputs(FmuInstance instance) {
        Set<String> given = Stream.concat(
                        connections().stream().map(Connection::target),
                        Stream.concat(
                                        Blocks.all(system, Input.class).map(Input::getBinding),
                                        Blocks.all(system, Assignment.class).map(Assignment::getTarget))
                                .map(reference -> Wiring.endpointOf(reference)))
                .map(Endpoint::identity)
                .collect(Collectors.toSet());
        return variables(instance, Variable.Causality.INPUT).stream()
                .map(variable -> new Endpoint(instance.getName(), variable))
                .filter(input -> !given.contains(input.identity()));
    }

    private List<Connection> connections() {
        return SpecException.quietly(() -> Wiring.connections(system));
    }

    private static List<Variable> variables(FmuInstance instance, Variable.Causality causality) {
        return Fmus.variables(instance).values().stream()
                .filter(variable -> variable.causality() == causality && variable.type() != Variable.Type.STRING)
                .toList();
    }

    private static String nameOf(VariableReference reference) {
        return SpecException.resolved(SpecException.resolved(reference).getInstance())
                .getName();
    }

    private static String outputFor(FmuInstance instance, Variable variable) {
        return "output " + SpecPrinter.name(instance.getName() + "_" + variable.name()) + " = "
                + SpecPrinter.variable(instance.getName(), variable.name());
    }
}
