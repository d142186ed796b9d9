package org.tspec.fmi.ssp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.unit.Unit;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.Variable;
import org.tspec.io.archive.XmlElement;

/** The systems, components and references to dictionaries of an archive, by their paths, and their connectors. */
final class SspElements {
    private static final int MOST_NESTING = 50;
    private static final int MOST_ELEMENTS = 10_000;

    /** Each after all that it holds. A component that is a system of another file comes after that system. */
    private final List<Element> innermostFirst = new ArrayList<>();

    private final Map<String, Owner> owners = new LinkedHashMap<>();
    private final Map<String, FmuArchive> components = new TreeMap<>();

    /** For each component that was asked about, the subscripts of each of its arrays. */
    private final Map<String, Map<String, List<String>>> arrays = new HashMap<>();

    record Element(String path, XmlElement node, SspDocument document) {}

    private record Owner(
            SspDocument document,
            Map<String, XmlElement> connectors,
            @Nullable Dictionary dictionary) {}

    private record Dictionary(String path, SspDocument document, Map<String, XmlElement> entries) {}

    SspElements(SspDocument structure) throws InputException {
        add(new Element("", structure.root().child("System"), structure), Map.of(), 0);
    }

    /** {@code dictionaries} are those of the systems around the element, by name. */
    private void add(Element element, Map<String, Dictionary> dictionaries, int depth) throws InputException {
        XmlElement node = element.node();
        if (depth > MOST_NESTING || innermostFirst.size() > MOST_ELEMENTS) {
            throw SspXml.unsupported(
                    node,
                    "nesting deeper than " + MOST_NESTING + " systems, or more than " + MOST_ELEMENTS + " elements,",
                    "flatten the system, or split it");
        }
        if (depth > 0 && node.get("name").isEmpty()) {
            throw SspXml.broken(node, "this " + node.name() + " has no name", "give it one");
        }
        switch (node.name()) {
            case "System" -> addSystem(element, dictionaries, depth);
            case "Component" -> {
                if (node.get("type").matches("application/x-ssp-(definition|package)")) {
                    add(nestedSystem(element), dictionaries, depth + 1);
                } else {
                    components.put(
                            element.path(),
                            element.document().files().fmu(element.document().folder(), node));
                    declare(element, null);
                }
            }
            case "SignalDictionaryReference" -> {
                String name = node.get("dictionary");
                if (!dictionaries.containsKey(name)) {
                    throw SspXml.broken(
                            node,
                            "no system around this has the signal dictionary '" + name + "'",
                            Hints.forUnknown(name, dictionaries.keySet(), "add it to SignalDictionaries"));
                }
                declare(element, dictionaries.get(name));
            }
            default -> throw SspXml.unsupported(node, node.name(), "connect the components directly");
        }
        innermostFirst.add(element);
    }

    private void addSystem(Element system, Map<String, Dictionary> outer, int depth) throws InputException {
        var dictionaries = new TreeMap<>(outer);
        for (XmlElement node : system.node().items("SignalDictionaries")) {
            SspDocument part =
                    system.document().part(node, node, "SignalDictionary", "application/x-ssp-signal-dictionary");
            String path = system.path() + "#" + node.get("name");
            dictionaries.put(
                    node.get("name"),
                    new Dictionary(path, part, byName(part.root().children("DictionaryEntry"))));
        }
        for (XmlElement inner : system.node().items("Elements")) {
            String path = SspPort.path(system.path(), inner.get("name"));
            add(new Element(path, inner, system.document()), dictionaries, depth + 1);
        }
        declare(system, null);
    }

    /** The top system of the SSD or SSP file that is a component's source. A fragment names the variant of an SSP. */
    private static Element nestedSystem(Element component) throws InputException {
        SspDocument outer = component.document();
        SspFiles files = outer.files();
        String path = outer.source(component.node());
        if (component.node().get("type").endsWith("package")) {
            files = files.nested(path);
            path = files.structure(component.node().get("source").replaceFirst("[^#]*#?", ""));
        }
        SspDocument inner = SspDocument.structure(files, path, outer.renamedUnits());
        return new Element(component.path(), inner.root().child("System"), inner);
    }

    private void declare(Element element, @Nullable Dictionary dictionary) throws InputException {
        var owner = new Owner(element.document(), byName(element.node().items("Connectors")), dictionary);
        if (owners.put(element.path(), owner) != null) {
            throw SspXml.broken(element.node(), "the name '" + element.path() + "' is given twice", "rename one");
        }
    }

    private static Map<String, XmlElement> byName(List<XmlElement> nodes) {
        var byName = new LinkedHashMap<String, XmlElement>();
        nodes.forEach(node -> byName.put(node.get("name"), node));
        return byName;
    }

    List<Element> innermostFirst() {
        return innermostFirst;
    }

    Map<String, FmuArchive> components() {
        return components;
    }

    /** Gives a component other values of its structural parameters, and so its arrays other sizes. */
    void configure(String component, Map<String, Double> values) throws InputException {
        components.put(
                component, Objects.requireNonNull(components.get(component)).configured(values));
        arrays.remove(component);
    }

    boolean isStructural(SspPort port) {
        Variable first =
                variables(port.owner()).get(port.name() + subscripts(port).getFirst());
        return first != null && first.initial() == Variable.Initial.STRUCTURAL;
    }

    /** Those of all components. */
    List<SspConnector> structuralParameters() throws InputException {
        var parameters = new ArrayList<SspConnector>();
        for (String component : components.keySet()) {
            for (Variable variable : variables(component).values()) {
                if (variable.initial() == Variable.Initial.STRUCTURAL) {
                    SspPort port = port(component, variable.arrayName(), XmlElement.NONE);
                    parameters.add(connector(
                            port, variable.name().substring(port.name().length()), XmlElement.NONE));
                }
            }
        }
        return parameters;
    }

    private Owner owner(String path) {
        return Objects.requireNonNull(owners.get(path));
    }

    /** The connectors of the top system. */
    List<SspPort> topPorts() {
        return owner("").connectors().keySet().stream()
                .flatMap(name -> find("", name).stream())
                .toList();
    }

    /** The names of an element's connectors, or of a component's variables of some kind. */
    private List<String> names(String owner, Predicate<Variable> wanted) {
        FmuArchive fmu = components.get(owner);
        return fmu == null
                ? List.copyOf(owner(owner).connectors().keySet())
                : fmu.description().variables().values().stream()
                        .filter(wanted)
                        .map(Variable::name)
                        .toList();
    }

    /** A port that {@code place} names, and that must exist. */
    SspPort port(String owner, String name, XmlElement place) throws InputException {
        if (!owners.containsKey(owner)) {
            throw SspXml.broken(
                    place,
                    "there is no element '" + owner + "'",
                    Hints.forUnknown(owner, components.keySet(), "add it"));
        }
        Dictionary dictionary = owner(owner).dictionary();
        if (dictionary != null && !dictionary.entries().containsKey(name)) {
            throw SspXml.broken(
                    place,
                    "the signal dictionary of '" + owner + "' has no entry '" + name + "'",
                    Hints.forUnknown(name, dictionary.entries().keySet(), "add it"));
        }
        return find(owner, name)
                .orElseThrow(() -> SspXml.broken(
                        place,
                        "there is no connector '" + SspPort.path(owner, name) + "'",
                        Hints.forUnknown(name, names(owner, _ -> true), "add it")));
    }

    /** All ports at or below an element that have a hierarchical name. Dots in names can make several. */
    List<SspPort> named(String holder, String name) {
        var ports = new ArrayList<SspPort>();
        find(holder, name).ifPresent(ports::add);
        for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
            find(SspPort.path(holder, name.substring(0, dot)), name.substring(dot + 1))
                    .ifPresent(ports::add);
        }
        return ports;
    }

    /** The names, relative to an element, of all at or below it that can be given a value. */
    List<String> settableNames(String holder) {
        int prefix = SspPort.path(holder, "").length();
        return owners.keySet().stream()
                .filter(owner -> encloses(holder, owner))
                .flatMap(owner -> names(owner, Variable::settable).stream().map(name -> SspPort.path(owner, name)))
                .map(path -> path.substring(prefix))
                .toList();
    }

    /** Whether an element is another, or holds it. */
    static boolean encloses(String outer, String inner) {
        return inner.equals(outer) || inner.startsWith(SspPort.path(outer, ""));
    }

    private Optional<SspPort> find(String path, String name) {
        Owner owner = owners.get(path);
        if (owner == null) {
            return Optional.empty();
        }
        Dictionary dictionary = owner.dictionary();
        var port = new SspPort(
                path,
                name,
                owner.connectors().getOrDefault(name, XmlElement.NONE),
                dictionary == null ? "" : dictionary.path());
        return Optional.of(port)
                .filter(_ -> isVariable(port)
                        ? !subscripts(port).isEmpty()
                        : port.declaration().isPresent());
    }

    boolean isVariable(SspPort port) {
        return components.containsKey(port.owner());
    }

    private Map<String, Variable> variables(String component) {
        return Objects.requireNonNull(components.get(component)).description().variables();
    }

    /** Those of a component's port, in row-major order. A scalar has one, which is empty. */
    List<String> subscripts(SspPort port) {
        if (variables(port.owner()).containsKey(port.name())) {
            return List.of("");
        }
        return arrays.computeIfAbsent(port.owner(), this::arraysOf).getOrDefault(port.name(), List.of());
    }

    private Map<String, List<String>> arraysOf(String component) {
        var subscripts = new HashMap<String, List<String>>();
        for (String name : variables(component).keySet()) {
            int open = name.lastIndexOf('[');
            if (open > 0 && name.endsWith("]")) {
                subscripts
                        .computeIfAbsent(name.substring(0, open), _ -> new ArrayList<>())
                        .add(name.substring(open));
            }
        }
        return subscripts;
    }

    /** One value of a port, which {@code place} asks for. */
    SspConnector connector(SspPort port, String subscript, XmlElement place) throws InputException {
        Owner owner = owner(port.owner());
        Dictionary dictionary = owner.dictionary();
        XmlElement type = typeOf(port.declaration());
        Unit unit = owner.document().unit(type);
        EnumerationType enumeration = owner.document().enumeration(type);
        if (dictionary != null) {
            XmlElement entry = typeOf(dictionary.entries().getOrDefault(port.name(), XmlElement.NONE));
            unit = unit.isGiven() ? unit : dictionary.document().unit(entry);
            enumeration = enumeration.isPresent()
                    ? enumeration
                    : dictionary.document().enumeration(entry);
        }
        if (!isVariable(port)) {
            return new SspConnector(port, subscript, unit, enumeration, null);
        }
        Variable variable = variables(port.owner()).get(port.name() + subscript);
        if (variable == null) {
            throw SspXml.broken(
                    place,
                    "'" + port.path() + "' " + (subscript.isEmpty() ? "is an array" : "has no element " + subscript),
                    "connect variables of one size, or name an element with startIndices or endIndices, counting from 1");
        }
        return new SspConnector(
                port,
                subscript,
                unitOf(port, unit, owner.document().unit(variable)),
                variable.enumeration().isPresent() ? variable.enumeration() : enumeration,
                variable);
    }

    private static XmlElement typeOf(XmlElement declaration) {
        return declaration.children().stream()
                .filter(child -> child.has("unit") || child.name().equals("Enumeration"))
                .findFirst()
                .orElse(XmlElement.NONE);
    }

    /** The FMU knows the unit of its variable. The archive's counts where the FMU's says nothing that compares with it. */
    private static Unit unitOf(SspPort port, Unit declared, Unit own) throws InputException {
        if (declared.definition() != null && own.definition() != null && !declared.fits(own)) {
            throw SspXml.broken(
                    port.declaration(),
                    "'" + port.path() + "' is in " + declared.name() + " here, but in " + own.name() + " in its FMU",
                    "give the connector the FMU's unit, or " + SspXml.renaming(declared, own));
        }
        return own.isGiven() && declared.conversionTo(own).isPresent() ? own : declared;
    }
}
