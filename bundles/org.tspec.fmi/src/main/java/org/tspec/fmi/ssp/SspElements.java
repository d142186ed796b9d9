package org.tspec.fmi.ssp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.unit.Unit;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.Variable;
import org.tspec.io.archive.XmlElement;

/** The systems and components of an archive, by their paths, and their connectors. */
final class SspElements {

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
            case "Component" -> components.put(path, files.fmu(element));
            default -> throw SspXml.unsupported(element, element.name(), "connect the components directly");
        }
        if (depth > 0 && element.get("name").isEmpty()) {
            throw SspXml.broken(element, "this " + element.name() + " has no name", "give it one");
        }
        if (nodes.put(path, element) != null) {
            throw SspXml.broken(element, "the name '" + path + "' is given twice", "rename one");
        }
        var byName = new TreeMap<String, XmlElement>();
        element.items("Connectors").forEach(declaration -> byName.put(declaration.get("name"), declaration));
        declarations.put(path, byName);
    }

    /** All systems and components, each after those that it holds. */
    Map<String, XmlElement> innermostFirst() {
        return nodes;
    }

    Map<String, FmuArchive> components() {
        return components;
    }

    private Map<String, XmlElement> declarations(String owner) {
        return declarations.getOrDefault(owner, Map.of());
    }

    /** The names of a system's connectors, or of a component's variables of some kind. */
    private List<String> names(String owner, Predicate<Variable> wanted) {
        FmuArchive fmu = components.get(owner);
        return fmu == null
                ? List.copyOf(declarations(owner).keySet())
                : fmu.description().variables().values().stream()
                        .filter(wanted)
                        .map(Variable::name)
                        .toList();
    }

    /** A connector that {@code place} names, and that must exist. */
    SspConnector connector(String owner, String name, XmlElement place) throws InputException {
        if (!nodes.containsKey(owner)) {
            throw SspXml.broken(
                    place,
                    "there is no element '" + owner + "'",
                    Hints.forUnknown(owner, components.keySet(), "add it"));
        }
        return find(owner, name)
                .orElseThrow(() -> SspXml.broken(
                        place,
                        "there is no connector '" + SspConnector.path(owner, name) + "'",
                        Hints.forUnknown(name, names(owner, _ -> true), "add it")));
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
        int prefix = SspConnector.path(holder, "").length();
        return nodes.keySet().stream()
                .filter(owner -> encloses(holder, owner))
                .flatMap(owner -> names(owner, Variable::settable).stream().map(name -> SspConnector.path(owner, name)))
                .map(path -> path.substring(prefix))
                .toList();
    }

    /** Whether an element is another, or holds it. */
    static boolean encloses(String outer, String inner) {
        return inner.equals(outer) || inner.startsWith(SspConnector.path(outer, ""));
    }

    private Optional<SspConnector> find(String owner, String name) throws InputException {
        XmlElement declaration = declarations(owner).getOrDefault(name, XmlElement.NONE);
        String kind = declaration.get("kind");
        Unit unit = units.named(
                declaration.children().stream().map(type -> type.get("unit")).collect(Collectors.joining()));
        FmuArchive fmu = components.get(owner);
        if (fmu == null) {
            return Optional.of(new SspConnector(owner, name, kind, unit, null)).filter(_ -> declaration.isPresent());
        }
        String path = "'" + SspConnector.path(owner, name) + "'";
        Variable variable = fmu.description().variables().get(name);
        if (variable == null) {
            if (declaration.child("Dimension").isPresent()
                    || declaration.child("Clock").isPresent()) {
                throw SspXml.unsupported(declaration, "the array or clock " + path, "connect scalar variables");
            }
            return Optional.empty();
        }
        Unit own = variable.declaredUnit().completedBy(units.definitions());
        if (declaration.isPresent()
                && unit.definition() != null
                && own.definition() != null
                && !units.conversion(unit, own, declaration).isNearlyIdentity()) {
            throw SspXml.broken(
                    declaration,
                    path + " is in " + unit.name() + " here, but in " + variable.unit() + " in its FMU",
                    "give the connector the FMU's unit");
        }
        boolean ownCounts = !unit.isGiven() || unit.name().equals(own.name());
        return Optional.of(new SspConnector(owner, name, kind, ownCounts ? own : unit, variable));
    }
}
