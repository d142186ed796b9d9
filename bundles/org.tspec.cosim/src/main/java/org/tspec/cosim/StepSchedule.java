package org.tspec.cosim;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.trace.StepSize;
import org.tspec.fmi.ModelDescription;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.ConnectionGraph;
import org.tspec.fmi.coupling.Endpoint;

/** When the instances of a system step, and when their outputs reach each other: what another master must repeat. */
public final class StepSchedule {
    private final SystemModel system;
    private final ConnectionGraph graph;
    private final List<SystemModel.Instance> order;

    public StepSchedule(SystemModel system) {
        this.system = system;
        Map<String, ModelDescription> descriptions = system.instances().stream()
                .collect(Collectors.toMap(
                        SystemModel.Instance::name, instance -> instance.fmu().description()));
        Coupling coupling = system.coupling();
        graph = new ConnectionGraph(
                descriptions,
                coupling.connections(),
                name -> coupling.solvesLoops() && !coupling.jacobi() && strideOf(name) == 1);
        List<String> sorted = graph.order();
        order = system.instances().stream()
                .sorted(Comparator.comparingInt(instance -> sorted.indexOf(instance.name())))
                .toList();
    }

    /** The instances, in the order in which they step. */
    public List<SystemModel.Instance> order() {
        return order;
    }

    /** The place in that order of the instance with a name. */
    public int indexOf(String instance) {
        return order.stream().map(SystemModel.Instance::name).toList().indexOf(instance);
    }

    /** How many of the system's steps make one of the instance's. */
    public int stride(SystemModel.Instance instance) {
        return strideOf(instance.name());
    }

    private int strideOf(String instance) {
        StepSize step = system.ports().step();
        return Math.toIntExact(
                step.nearestRow((double) system.coupling().periodsNanos().getOrDefault(instance, step.nanosAt(1))));
    }

    /** How many instances, from this one on, are solved together as an algebraic loop; 0 unless it is their first. */
    public int loopSize(SystemModel.Instance instance) {
        Set<String> loop = graph.solvedWith(instance.name());
        return loop.stream().allMatch(name -> indexOf(name) >= indexOf(instance.name())) ? loop.size() : 0;
    }

    /** The connections that end at an instance. */
    public List<Connection> into(SystemModel.Instance instance) {
        return system.coupling().connections().stream()
                .filter(connection -> connection.target().instance().equals(instance.name()))
                .toList();
    }

    /**
     * Whether a connection passes a value on as soon as its source has stepped, and not only at the end of the source's
     * stride. An output with direct feed-through is its FMU's answer to the inputs just sampled, so it need not wait.
     */
    public boolean isPrompt(Connection connection) {
        SystemModel.Instance source = order.get(indexOf(connection.source().instance()));
        Stream<Variable> driven = Stream.concat(
                source.driven().map(Endpoint::variable),
                into(source).stream().map(feeding -> feeding.target().variable()));
        Variable output = connection.source().variable();
        return !system.coupling().jacobi()
                && ConnectionGraph.feedThrough(source.fmu().description(), driven, output)
                        == ConnectionGraph.FeedThrough.DECLARED;
    }

    /** Whether a connection lies within an algebraic loop that is solved. */
    public boolean isSolved(Connection connection) {
        return graph.solvedWith(connection.source().instance())
                .contains(connection.target().instance());
    }

    /** Whether the target of a connection gets the value from before the step of its source. */
    public boolean isDelayed(Connection connection) {
        return cannotWait(connection) && !isSolved(connection);
    }

    private boolean cannotWait(Connection connection) {
        return system.coupling().jacobi()
                || indexOf(connection.source().instance())
                        >= indexOf(connection.target().instance());
    }

    /**
     * The longest step of a source whose target cannot wait for it: under Jacobi coupling that is any source, else one
     * that closes a cycle. 0 if there is none.
     */
    public long couplingDelayNanos() {
        return system.coupling().connections().stream()
                        .filter(this::cannotWait)
                        .mapToLong(connection ->
                                stride(order.get(indexOf(connection.source().instance()))))
                        .max()
                        .orElse(0)
                * system.ports().step().nanosAt(1);
    }
}
