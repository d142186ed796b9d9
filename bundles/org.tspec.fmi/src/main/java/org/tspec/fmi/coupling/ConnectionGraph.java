package org.tspec.fmi.coupling;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.TopologicalOrderIterator;
import org.tspec.fmi.ModelDescription;
import org.tspec.fmi.Variable;

/** What the connections of a system imply. No answer depends on the order in which they are given. */
public final class ConnectionGraph {
    /** How an output depends on some inputs. A cycle is best broken behind an output of the first kind. */
    public enum FeedThrough {
        NONE,
        UNDECLARED,
        DECLARED
    }

    private final Map<String, ModelDescription> instances;
    private final Map<String, List<Connection>> connectionsInto;

    private final List<AlgebraicLoop> declaredLoops;

    /** For each instance, those that it steps together with. It is alone unless it is in a loop that is solved. */
    private final Map<String, SortedSet<String>> groups = new TreeMap<>();

    private final Set<String> solved = new HashSet<>();

    /** A loop that the FMUs declare is solved if all its instances, given by their names, are {@code solvable}. */
    public ConnectionGraph(
            Map<String, ModelDescription> instances, List<Connection> connections, Predicate<String> solvable) {
        this.instances = new TreeMap<>(instances);
        this.connectionsInto = connections.stream()
                .sorted(Comparator.comparing(connection -> connection.target().name()))
                .collect(Collectors.groupingBy(connection -> connection.target().instance()));
        instances.keySet().forEach(name -> groups.put(name, new TreeSet<>(Set.of(name))));
        declaredLoops = loops(FeedThrough.DECLARED);
        for (AlgebraicLoop loop : declaredLoops) {
            if (loop.instances().stream().allMatch(solvable)) {
                var group = new TreeSet<String>();
                loop.instances().forEach(name -> group.addAll(groupOf(name)));
                group.forEach(name -> groups.put(name, group));
                solved.addAll(group);
            }
        }
    }

    private SortedSet<String> groupOf(String name) {
        return Objects.requireNonNull(groups.get(name));
    }

    /** The instances with which one is solved, itself included; none if it is in no loop that is solved. */
    public Set<String> solvedWith(String name) {
        return solved.contains(name) ? groupOf(name) : Set.of();
    }

    /** Whether a connection lies within a loop that is solved, and so has no delay. */
    private boolean isSolved(Connection connection) {
        return solvedWith(connection.source().instance())
                .contains(connection.target().instance());
    }

    /** Whether an output follows any of the inputs without a step in between. */
    public static FeedThrough feedThrough(ModelDescription fmu, Stream<Variable> inputs, Variable output) {
        if (inputs.noneMatch(input -> fmu.feedsThrough(input, output))) {
            return FeedThrough.NONE;
        }
        return fmu.dependencies().containsKey(output.key()) ? FeedThrough.DECLARED : FeedThrough.UNDECLARED;
    }

    private FeedThrough feedThrough(Stream<Connection> inputs, Endpoint output) {
        return feedThrough(
                Objects.requireNonNull(instances.get(output.instance())),
                inputs.map(connection -> connection.target().variable()),
                output.variable());
    }

    /**
     * The instances, each after those that feed it. A cycle starts at an instance that the cycle feeds only from
     * outputs without direct feed-through; among equals, at the first by name. The instances of a loop that is solved
     * count as one, and stand together.
     */
    public List<String> order() {
        return order(instances.keySet(), true);
    }

    private List<String> order(Set<String> names, boolean grouped) {
        if (names.size() <= 1) {
            return List.copyOf(names);
        }
        Graph<String, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
        Graphs.addAllVertices(graph, names);
        names.forEach(name -> into(name, names)
                .forEach(connection -> graph.addEdge(connection.source().instance(), name)));
        if (grouped) {
            names.forEach(name -> solvedWith(name).forEach(other -> graph.addEdge(name, other)));
        }
        var cycles = new TopologicalOrderIterator<>(
                new KosarajuStrongConnectivityInspector<>(graph).getCondensation(),
                Comparator.comparing((Graph<String, DefaultEdge> group) -> Collections.min(group.vertexSet())));
        var order = new ArrayList<String>();
        cycles.forEachRemaining(cycle -> {
            var rest = new TreeSet<>(cycle.vertexSet());
            Function<String, Set<String>> together = name -> grouped ? groupOf(name) : Set.of(name);
            Set<String> first = together.apply(Collections.min(
                    rest,
                    Comparator.comparing((String name) -> costOfStartingAt(together.apply(name), cycle.vertexSet()))
                            .thenComparing(Comparator.naturalOrder())));
            order.addAll(order(first, false));
            rest.removeAll(first);
            order.addAll(order(rest, grouped));
        });
        return order;
    }

    private FeedThrough costOfStartingAt(Set<String> names, Set<String> cycle) {
        return names.stream()
                .flatMap(name -> into(name, cycle))
                .map(Connection::source)
                .filter(source -> !names.contains(source.instance()))
                .map(source -> feedThrough(into(source.instance(), cycle), source))
                .max(Comparator.naturalOrder())
                .orElse(FeedThrough.NONE);
    }

    private Stream<Connection> into(String name, Set<String> sources) {
        return connectionsInto.getOrDefault(name, List.of()).stream()
                .filter(connection -> sources.contains(connection.source().instance()));
    }

    /** The loops that the FMUs declare, and that are not solved. */
    public List<AlgebraicLoop> unsolvedLoops() {
        return declaredLoops.stream()
                .filter(loop -> !loop.connections().stream().allMatch(this::isSolved))
                .toList();
    }

    /**
     * The connections at which a loop gets a delay instead of a solution, each with its loop. That may also be one through
     * an FMU that declares nothing: in co-simulation that is common, and mostly no sign of feed-through.
     */
    public Map<Connection, AlgebraicLoop> delays() {
        List<String> order = order();
        var delays = new LinkedHashMap<Connection, AlgebraicLoop>();
        for (AlgebraicLoop loop : Stream.concat(declaredLoops.stream(), loops(FeedThrough.UNDECLARED).stream())
                .toList()) {
            loop.connections().stream()
                    .filter(link -> !isSolved(link)
                            && order.indexOf(link.source().instance())
                                    >= order.indexOf(link.target().instance()))
                    .forEach(link -> delays.putIfAbsent(link, loop));
        }
        return delays;
    }

    private List<AlgebraicLoop> loops(FeedThrough least) {
        if (connectionsInto.isEmpty()) {
            return List.of();
        }
        Graph<Connection, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
        Set<String> names = instances.keySet();
        List<Connection> all = names.stream().flatMap(name -> into(name, names)).toList();
        Graphs.addAllVertices(graph, all);
        for (Connection next : all) {
            into(next.source().instance(), names)
                    .filter(previous ->
                            feedThrough(Stream.of(previous), next.source()).compareTo(least) >= 0)
                    .forEach(previous -> graph.addEdge(previous, next));
        }
        var loops = new ArrayList<AlgebraicLoop>();
        for (Set<Connection> part : new KosarajuStrongConnectivityInspector<>(graph).stronglyConnectedSets()) {
            Connection any = part.iterator().next();
            if (part.size() > 1 || graph.containsEdge(any, any)) {
                List<Connection> links = all.stream().filter(part::contains).toList();
                Connection last = Graphs.predecessorListOf(graph, links.getFirst()).stream()
                        .filter(part::contains)
                        .findFirst()
                        .orElseThrow();
                List<Connection> cycle = BFSShortestPath.findPathBetween(graph, links.getFirst(), last)
                        .getVertexList();
                loops.add(new AlgebraicLoop(links, cycle, least == FeedThrough.DECLARED));
            }
        }
        loops.sort(Comparator.comparingInt(loop -> all.indexOf(loop.cycle().getFirst())));
        return loops;
    }
}
