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
import org.tspec.io.archive.XmlElement;

/** The systems and components of an archive, by their paths, and their connectors. */
final class SspElements {
    private static final String FMU = "application/x-fmu-sharedlibrary";
    private static final int MOST_NESTING = 50;

    private final SspFiles files;
    private final SspUnits units;

    /** Each after all that it holds. */
    private final Map<String, XmlElement> nodes = new LinkedHashMap<>();

    private final Map<String, FmuArchive> components = new TreeMap<>();
    private final Map<String, Map<String, XmlElement>> declarations = new HashMap<>();

    SspElements(SspFiles files, SspUnits units, XmlElement top) throws InputException {
        this.files = files;
        this.units = units;
        add("", top, 0);
    }

    private void add(String path, XmlElement element, int depth) throws InputException {
        if (depth > MOST_NESTING) {
            throw SspXml.unsupported(element, "nesting deeper than " + MOST_NESTING + " systems", "flatten the system");
        }
        switch (element.name()) {
            case "System" -> {
                for (XmlElement inner : element.items("Elements")) {
                    add(SspConnector.path(path, inner.get("name")), inner, depth + 1);
                }
            }
            case "Component" -> components.put(path, fmu(element));
            default -> throw SspXml.unsupported(element, element.name(), "connect the components directly");
        }
        if (depth > 0 && element.get("name").isEmpty()) {
            throw SspXml.broken(element, "this " + element.name() + " has no name", "give it one");
        }
        if (nodes.put(path, element) != null) {
            throw SspXml.broken(element, "the name '" + path + "' is given twice", "rename one");
        }
        var byName = new HashMap<String, XmlElement>();
        element.items("Connectors").forEach(declaration -> byName.put(declaration.get("name"), declaration));
        declarations.put(path, byName);
    }

    private FmuArchive fmu(XmlElement component) throws InputException {
        String type = component.get("type");
        if (!type.isEmpty() && !type.equals(FMU)) {
            throw SspXml.unsupported(
                    component,
                    "a component of the type " + type,
                    "use an FMU, or write the nested system out in this file");
        }
        if (component.get("source").isEmpty()) {
            throw SspXml.unsupported(
                    component, "a component without a source", "give '" + component.get("name") + "' an FMU");
        }
        return files.fmu(component);
    }

    /** All systems and components, each after those that it holds. */
    Map<String, XmlElement> innermostFirst() {
        return nodes;
    }

    Map<String, FmuArchive> components() {
        return components;
    }

    /** The kind of a system's connector. */
    String kindOf(SspConnector connector) {
        return declaration(connector.owner(), connector.name())
                .map(declaration -> declaration.get("kind"))
                .orElse("");
    }

    private Optional<XmlElement> declaration(String owner, String name) {
        return Optional.ofNullable(declarations.getOrDefault(owner, Map.of()).get(name));
    }

    /** A connector that {@code place} names, and that must exist. */
    SspConnector connector(String owner, String name, XmlElement place) throws InputException {
        if (!nodes.containsKey(owner)) {
            throw SspXml.broken(
                    place,
                    "there is no element '" + owner + "'",
                    Hints.forUnknown(owner, components.keySet(), "add it"));
        }
        FmuArchive fmu = components.get(owner);
        Set<String> known = fmu == null
                ? new TreeSet<>(declarations.getOrDefault(owner, Map.of()).keySet())
                : fmu.description().variables().keySet();
        return find(owner, name)
                .orElseThrow(() -> SspXml.broken(
                        place,
                        "there is no connector '" + SspConnector.path(owner, name) + "'",
                        Hints.forUnknown(name, known, "add it")));
    }

    /** All connectors at or below an element that have a hierarchical name. Dots in names can make several. */
    List<SspConnector> named(String holder, String name) throws InputException {
        var connectors = new ArrayList<SspConnector>();
        find(holder, name).ifPresent(connectors::add);
        for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
            find(SspConnector.path(holder, name.substring(0, dot)), name.substring(dot + 1))
                    .ifPresent(connectors::add);
        }
        return connectors;
    }

    /** The names, relative to an element, of all at or below it that can be given a value. */
    List<String> settableNames(String holder) {
        var names = new ArrayList<String>();
        for (String owner : nodes.keySet()) {
            if (encloses(holder, owner)) {
                FmuArchive fmu = components.get(owner);
                Stream<String> own = fmu == null
                        ? declarations.getOrDefault(owner, Map.of()).keySet().stream()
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
        Optional<XmlElement> declaration = declaration(owner, name);
        SspUnit unit = units.named(declaration.stream()
                .flatMap(found -> found.children().stream())
                .map(type -> type.get("unit"))
                .collect(Collectors.joining()));
        FmuArchive fmu = components.get(owner);
        if (fmu == null) {
            return declaration.map(_ -> new SspConnector(owner, name, unit, null));
        }
        Variable variable = fmu.description().variables().get(name);
        if (variable == null) {
            if (declaration
                    .filter(found -> found.child("Dimension").isPresent()
                            || found.child("Clock").isPresent())
                    .isPresent()) {
                throw SspXml.unsupported(
                        declaration.get(),
                        "the array or clock '" + SspConnector.path(owner, name) + "'",
                        "connect scalar variables");
            }
            return Optional.empty();
        }
        SspUnit own = units.of(variable);
        if (declaration.isPresent()
                && unit.definition() != null
                && own.definition() != null
                && !units.conversion(unit, own, declaration.get()).isNearlyIdentity()) {
            throw SspXml.broken(
                    declaration.get(),
                    "'" + SspConnector.path(owner, name) + "' is in " + unit.name() + " here, but in " + variable.unit()
                            + " in its FMU",
                    "give the connector the FMU's unit");
        }
        boolean ownCounts = !unit.isKnown() || unit.name().equals(own.name());
        return Optional.of(new SspConnector(owner, name, ownCounts ? own : unit, variable));
    }
}
