package org.tspec.fmi.ssp;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.fmi.Variable;
import org.tspec.fmi.Variable.Causality;
import org.tspec.io.archive.XmlElement;

/** The connections of an archive, and the way that each value takes through them. */
final class SspWiring {
    private static final Set<String> INWARD = Set.of("input", "parameter", "structuralParameter");
    private static final Set<String> OUTWARD = Set.of("output", "calculatedParameter", "constant", "local");

    private final SspElements elements;

    /** By the {@link SspPort#identity} of their target, and by its subscript. */
    private final Map<Object, Map<String, Link>> links = new LinkedHashMap<>();

    /** One Connection element, in the direction of its data. */
    private record Link(End source, End target, XmlElement node) {}

    /** An empty subscript stands for the whole port. */
    private record End(SspPort port, String subscript) {
        String path() {
            return port.path() + subscript;
        }
    }

    /** The way of one value through one Connection element. */
    record Edge(SspConnector source, SspConnector target, XmlElement node) {}

    SspWiring(SspElements elements) throws InputException {
        this.elements = elements;
        for (SspElements.Element element : elements.innermostFirst()) {
            for (XmlElement connection : element.node().items("Connections")) {
                connect(element.path(), connection);
            }
        }
    }

    /** Start and end say nothing of the direction; the kinds of the connectors do. */
    private void connect(String system, XmlElement node) throws InputException {
        End start = end(system, node, "start");
        End end = end(system, node, "end");
        Optional<Boolean> startSends = sends(start.port(), system, node);
        Optional<Boolean> endSends = sends(end.port(), system, node);
        if (startSends.equals(endSends)) {
            throw SspXml.broken(
                    node,
                    "'" + start.path() + "' and '" + end.path() + "' both "
                            + startSends
                                    .map(sends -> sends ? "send" : "receive")
                                    .orElse("have no direction"),
                    "connect an output to an input");
        }
        boolean forward = startSends.orElseGet(() -> !endSends.orElseThrow());
        Link link = forward ? new Link(start, end, node) : new Link(end, start, node);
        String subscript = link.target().subscript();
        Map<String, Link> siblings = links.computeIfAbsent(link.target().port().identity(), _ -> new LinkedHashMap<>());
        Link earlier = subscript.isEmpty()
                ? siblings.values().stream().findFirst().orElse(null)
                : into(link.target().port(), subscript);
        if (earlier != null) {
            String both =
                    "'" + earlier.source().path() + "' and '" + link.source().path() + "'";
            throw SspXml.broken(
                    node,
                    "'" + link.target().path() + "' is driven by both " + both,
                    "remove one; an input has one source");
        }
        siblings.put(subscript, link);
    }

    private End end(String system, XmlElement connection, String which) throws InputException {
        String element = connection.get(which + "Element");
        SspPort port = elements.port(
                element.isEmpty() ? system : SspPort.path(system, element),
                connection.get(which + "Connector"),
                connection);
        List<String> indices = connection.words(which + "Indices");
        if (!indices.stream().allMatch(index -> index.matches("[1-9]\\d*"))) {
            throw SspXml.broken(
                    connection,
                    "'" + port.path() + "' has no element " + indices,
                    "give whole numbers in " + which + "Indices, counting from 1");
        }
        return new End(port, indices.isEmpty() ? "" : indices.stream().collect(Collectors.joining(",", "[", "]")));
    }

    /** Empty for the kinds inout and unspecified, which do what the other end needs. */
    private Optional<Boolean> sends(SspPort port, String system, XmlElement node) throws InputException {
        if (elements.isVariable(port)) {
            Variable first = elements.connector(port, elements.subscripts(port).getFirst(), node)
                    .endpoint()
                    .variable();
            return Optional.of(first.causality() != Causality.INPUT && first.causality() != Causality.PARAMETER);
        }
        return Optional.of(INWARD.contains(port.kind()) == port.owner().equals(system))
                .filter(_ -> INWARD.contains(port.kind()) || OUTWARD.contains(port.kind()));
    }

    private @Nullable Link into(SspPort port, String subscript) {
        Map<String, Link> siblings = links.getOrDefault(port.identity(), Map.of());
        return siblings.containsKey(subscript) ? siblings.get(subscript) : siblings.get("");
    }

    /** All variables of components that a connection leads to. */
    List<SspConnector> fedVariables() throws InputException {
        var fed = new ArrayList<SspConnector>();
        for (Map<String, Link> siblings : links.values()) {
            SspPort port = siblings.values().iterator().next().target().port();
            if (elements.isVariable(port)) {
                fed.addAll(fedConnectors(port));
            }
        }
        return fed;
    }

    /** The values of a port that a connection leads to. An array of a system has the size of what feeds it. */
    List<SspConnector> fedConnectors(SspPort port) throws InputException {
        var fed = new ArrayList<SspConnector>();
        for (Link link : links.getOrDefault(port.identity(), Map.of()).values()) {
            List<String> subscripts = List.of(link.target().subscript());
            if (link.target().subscript().isEmpty()) {
                Optional<List<String>> sent = sentSubscripts(link);
                subscripts = elements.isVariable(port) ? elements.subscripts(port) : sent.orElse(List.of());
                if (sent.isPresent() && sent.get().size() > subscripts.size()) {
                    throw SspXml.broken(
                            link.node(),
                            "'" + port.path() + "' takes " + subscripts.size() + " of the "
                                    + sent.get().size() + " values that it is sent",
                            "connect variables of one size, or name an element with startIndices or endIndices");
                }
            }
            for (String subscript : subscripts) {
                fed.add(elements.connector(port, subscript, link.node()));
            }
        }
        return fed;
    }

    /** Those of all that a link brings to a whole port; empty if it comes from a connector that nothing feeds. */
    private Optional<List<String>> sentSubscripts(Link last) {
        var seen = new HashSet<XmlElement>();
        for (Link link = last;
                link != null && seen.add(link.node());
                link = into(link.source().port(), "")) {
            SspPort source = link.source().port();
            Set<String> fed = links.getOrDefault(source.identity(), Map.of()).keySet();
            if (!link.source().subscript().isEmpty()) {
                return Optional.of(List.of(""));
            } else if (elements.isVariable(source)) {
                return Optional.of(elements.subscripts(source));
            } else if (!fed.isEmpty() && !fed.contains("")) {
                return Optional.of(List.copyOf(fed));
            }
        }
        return Optional.empty();
    }

    /** Follows the connections into a connector back to where its value comes from. The first edge starts there. */
    List<Edge> routeTo(SspConnector last) throws InputException {
        var route = new ArrayList<Edge>();
        var seen = new HashSet<Object>();
        SspConnector at = last;
        for (Link link = into(at.port(), at.subscript()); link != null; link = into(at.port(), at.subscript())) {
            if (!seen.add(at.identity())) {
                throw SspXml.broken(
                        link.node(), "'" + at.path() + "' is fed by itself alone", "connect it to a component");
            }
            boolean whole = link.target().subscript().isEmpty();
            if (whole && !at.subscript().isEmpty() && !link.source().subscript().isEmpty()) {
                throw SspXml.broken(
                        link.node(),
                        "one element feeds the whole array '" + at.port().path() + "'",
                        "give both startIndices and endIndices");
            }
            // An entry of a dictionary is written through another reference than it is read through.
            SspConnector target = elements.connector(link.target().port(), at.subscript(), link.node());
            String subscript = link.source().subscript() + (whole ? at.subscript() : "");
            at = elements.connector(link.source().port(), subscript, link.node());
            route.addFirst(new Edge(at, target, link.node()));
        }
        return route;
    }
}
