package org.tspec.fmi.coupling;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Connections that lead back to themselves through outputs with direct feed-through.
 *
 * @param connections all that lie on a cycle with each other
 * @param cycle one cycle through the first of them
 * @param isDeclared whether the FMUs declare that feed-through, or some leave it open
 */
public record AlgebraicLoop(List<Connection> connections, List<Connection> cycle, boolean isDeclared) {
    public Set<String> instances() {
        return connections.stream()
                .map(connection -> connection.target().instance())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The cycle, such as {@code a.y -> b.u -> b.y -> a.u -> a.y}. */
    public String describe() {
        return cycle.stream()
                .map(link -> link.source().name() + " -> " + link.target().name())
                .collect(Collectors.joining(
                        " -> ", "", " -> " + cycle.getFirst().source().name()));
    }
}
