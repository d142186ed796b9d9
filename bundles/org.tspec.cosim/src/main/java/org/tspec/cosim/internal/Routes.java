package org.tspec.cosim.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.trace.Times;
import org.tspec.cosim.Coupling;
import org.tspec.cosim.Fault;
import org.tspec.cosim.SystemModel;
import org.tspec.fmi.ModelDescription;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.ConnectionGraph;
import org.tspec.fmi.coupling.Endpoint;

/** The order of a system's instances, and where each of their inputs gets its values. */
final class Routes {
    private static final Comparator<Fault> ORDER_OF_FAULTS = Comparator.comparing(Fault::kind)
            .thenComparingLong(fault -> fault.window().fromNanos())
            .thenComparingLong(fault -> fault.window().toNanos())
            .thenComparingDouble(Fault::amount);

    private final Coupling coupling;
    private final long stepNanos;
    private final List<String> columns;
    private final List<String> names;
    private final List<SystemModel.Instance> order;

    /** {@code columns} are the names of the system's inputs. */
    Routes(SystemModel system, List<String> columns) {
        this.coupling = system.coupling();
        this.stepNanos = system.ports().stepNanos();
        this.columns = columns;
        Map<String, ModelDescription> descriptions = system.instances().stream()
                .collect(Collectors.toMap(
                        SystemModel.Instance::name, instance -> instance.fmu().description()));
        List<String> sorted = new ConnectionGraph(descriptions, coupling.connections()).order();
        this.names = sorted;
        this.order = system.instances().stream()
                .sorted(Comparator.comparingInt(instance -> sorted.indexOf(instance.name())))
                .toList();
    }

    List<SystemModel.Instance> order() {
        return order;
    }

    int stride(SystemModel.Instance instance) {
        return Math.toIntExact(coupling.periodsNanos().getOrDefault(instance.name(), stepNanos) / stepNanos);
    }

    List<Variable> connectedOutputs(SystemModel.Instance instance) {
        return coupling.connections().stream()
                .map(Connection::source)
                .filter(source -> source.instance().equals(instance.name()))
                .map(Endpoint::variable)
                .distinct()
                .sorted(Comparator.comparing(Variable::name))
                .toList();
    }

    List<Plan.Feed> feeds(SystemModel.Instance instance) {
        var feeds = new ArrayList<Plan.Feed>();
        instance.inputs()
                .forEach((port, variable) -> feeds.add(
                        feed(new Endpoint(instance.name(), variable), new Plan.Column(columns.indexOf(port)))));
        into(instance).forEach(connection -> feeds.add(feed(connection.target(), tap(connection))));
        return feeds.stream()
                .sorted(Comparator.comparing(feed -> feed.variable().name()))
                .toList();
    }

    private Stream<Connection> into(SystemModel.Instance instance) {
        return coupling.connections().stream()
                .filter(connection -> connection.target().instance().equals(instance.name()));
    }

    /** An output with direct feed-through is its FMU's answer to the inputs just sampled, so it need not wait. */
    private Plan.Tap tap(Connection connection) {
        int unit = names.indexOf(connection.source().instance());
        SystemModel.Instance source = order.get(unit);
        Variable output = connection.source().variable();
        Stream<Variable> driven = Stream.concat(
                source.inputs().values().stream(),
                into(source).map(feeding -> feeding.target().variable()));
        boolean prompt = !coupling.jacobi()
                && ConnectionGraph.feedThrough(source.fmu().description(), driven, output)
                        == ConnectionGraph.FeedThrough.DECLARED;
        return new Plan.Tap(unit, output, connection.gain(), connection.offset(), prompt);
    }

    /** The noise on one input does not change when another gets a fault. */
    private Plan.Feed feed(Endpoint target, Plan.Source source) {
        long seed = coupling.seed();
        for (char letter : target.name().toCharArray()) {
            seed = new SplittableRandom(seed + letter).nextLong();
        }
        var seeds = new SplittableRandom(seed);
        List<Plan.Disturbance> faults = coupling.faults().stream()
                .filter(fault -> fault.target().equals(target))
                .sorted(ORDER_OF_FAULTS)
                .map(fault -> new Plan.Disturbance(
                        fault.kind(),
                        fault.kind() == Fault.Kind.DELAY
                                ? Math.rint(fault.amount() / Times.seconds(stepNanos))
                                : fault.amount(),
                        fault.window().firstRow(stepNanos),
                        fault.window().lastRow(stepNanos),
                        fault.kind() == Fault.Kind.NOISE ? seeds.nextLong() : 0))
                .toList();
        return new Plan.Feed(target.variable(), source, faults);
    }
}
