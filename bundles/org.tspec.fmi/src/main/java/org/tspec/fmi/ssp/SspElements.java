package org.tspec.fmi.ssp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.Variable;

/** The systems and components of an archive, by their paths, and their connectors. */
final class SspElements {
    private static final String FMU = "application/x-fmu-sharedlibrary";
    private static final int MOST_NESTING = 50;

    private final SspFiles files;
    private final SspUnits units;

    /** Each after all that it holds. */
    private final Map<String, SspNode> nodes = new LinkedHashMap<>();

    private final Map<String, FmuArchive> components = new TreeMap<>();
    private final Map<String, Map<String, SspNode>> connectors = new HashMap<>();

    SspElements(SspFiles files, SspUnits units, SspNode top) throws InputException {
        this.files = files;
        this.units = units;
        add("", top, 0);
    }

    private void add(String path, SspNode element, int depth) throws InputException {
        if (depth > MOST_NESTING) {
            throw element.unsupported("nesting deeper than " + MOST_NESTING + " systems", "flatten the system");
        }
        switch (element.kind()) {
            case "System" -> {
                for (SspNode inner : element.items("Elements")) {
                    add(SspConnector.path(path, inner.get("name")), inner, depth + 1);
                }
            }
            case "Component" -> components.put(path, fmu(element));
            default -> throw element.unsupported(element.kind(), "connect the components directly");
        }
        if (depth > 0 && element.get("name").isEmpty()) {
            throw element.broken("this " + element.kind() + " has no name", "give it one");
        }
        if (nodes.put(path, element) != null) {
            throw element.broken("the name '" + path + "' is given twice", "rename one");
        }
        var byName = new HashMap<String, SspNode>();
        element.items("Connectors").forEach(connector -> byName.put(connector.get("name"), connector));
        connectors.put(path, byName);
    }

    private FmuArchive fmu(SspNode component) throws InputException {
        String type = component.get("type");
        if (!type.isEmpty() && !type.equals(FMU)) {
            throw component.unsupported(
                    "a component of the type " + type, "use an FMU, or write the nested system out in this file");
        }
        if (component.get("source").isEmpty()) {
            throw component.unsupported("a component without a source", "give '" + component.get("name") + "' an FMU");
        }
        return files.fmu(component);
    }

    /** All systems and components, each after those that it holds. */
    Map<String, SspNode> innermostFirst() {
        return nodes;
    }

    Map<String, FmuArchive> components() {
        return components;
    }

    /** The kind of a system's connector. */
    String kindOf(SspConnector pin) {
        return connector(pin.owner(), pin.name())
                .map(connector -> connector.get("kind"))
                .orElse("");
    }

    private Optional<SspNode> connector(String owner, String name) {
        return Optional.ofNullable(connectors.getOrDefault(owner, Map.of()).get(name));
    }

    /** A pin that {@code place} names, and that must exist. */
    SspConnector pin(String owner, String name, SspNode place) throws InputException {
        if (!nodes.containsKey(owner)) {
            throw place.broken(
                    "there is no element '" + owner + "'", Hints.forUnknown(owner, components.keySet(), "add it"));
        }
        FmuArchive fmu = components.get(owner);
        Set<String> known = fmu == null
                ? new TreeSet<>(connectors.getOrDefault(owner, Map.of()).keySet())
                : fmu.description().variables().keySet();
        return find(owner, name)
                .orElseThrow(() -> place.broken(
                        "there is no connector '" + SspConnector.path(owner, name) + "'",
                        Hints.forUnknown(name, known, "add it")));
    }

    /** All pins at or below an element that have a hierarchical name. Dots in names can make several. */
    List<SspConnector> named(String holder, String name) throws InputException {
        var pins = new ArrayList<SspConnector>();
        find(holder, name).ifPresent(pins::add);
        for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
            find(SspConnector.path(holder, name.substring(0, dot)), name.substring(dot + 1))
                    .ifPresent(pins::add);
        }
        return pins;
    }

    /** The names, relative to an element, of all at or below it that can be given a value. */
    List<String> settableNames(String holder) {
        var names = new ArrayList<String>();
        for (String owner : nodes.keySet()) {
            if (encloses(holder, owner)) {
                FmuArchive fmu = components.get(owner);
                Stream<String> own = fmu == null
                        ? connectors.getOrDefault(owner, Map.of()).keySet().stream()
                                .sorted()
                        : fmu.description().variables().values().stream()
                                .filter(Variable::settable)
                                .map(Variable::name);
                own.forEach(name -> names.add(SspConnector.path(owner, name)
                        .substring(SspConnector.path(holder, "").length())));
            }
        }
        return names;
    }

    /** Whether an element is another, or holds it. */
    static boolean encloses(String outer, String inner) {
        return inner.equals(outer) || inner.startsWith(SspConnector.path(outer, ""));
    }

    private Optional<SspConnector> find(String owner, String name) throws InputException {
        Optional<SspNode> connector = connector(owner, name);
        SspUnit unit = units.named(connector.stream()
                .flatMap(found -> found.children().stream())
                .map(type -> type.get("unit"))
                .collect(Collectors.joining()));
        FmuArchive fmu = components.get(owner);
        if (fmu == null) {
            return connector.map(_ -> new SspConnector(owner, name, unit, null));
        }
        Variable variable = fmu.description().variables().get(name);
        if (variable == null) {
            if (connector
                    .filter(found -> found.child("Dimension").isPresent()
                            || found.child("Clock").isPresent())
                    .isPresent()) {
                throw connector
                        .get()
                        .unsupported(
                                "the array or clock '" + SspConnector.path(owner, name) + "'",
                                "connect scalar variables");
            }
            return Optional.empty();
        }
        SspUnit own = units.of(variable);
        if (connector.isPresent()
                && unit.definition() != null
                && own.definition() != null
                && !units.conversion(unit, own, connector.get()).isNearlyIdentity()) {
            throw connector
                    .get()
                    .broken(
                            "'" + SspConnector.path(owner, name) + "' is in " + unit.name() + " here, but in "
                                    + variable.unit() + " in its FMU",
                            "give the connector the FMU's unit");
        }
        boolean ownCounts = !unit.isKnown() || unit.name().equals(own.name());
        return Optional.of(new SspConnector(owner, name, ownCounts ? own : unit, variable));
    }
}
