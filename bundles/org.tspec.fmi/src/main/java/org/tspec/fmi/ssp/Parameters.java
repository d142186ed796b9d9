package org.tspec.fmi.ssp;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Numbers;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Endpoint;

/** Reads parameter bindings: their sets, prefixes and mappings. */
record Parameters(SspFiles files, Node structure) {
    private static final Pattern NUMERIC = Pattern.compile("Real|Integer|Float(32|64)|U?Int(8|16|32|64)");

    /**
     * A parameter's value on its way to a variable.
     *
     * @param name that of the variable, relative to the holder of the binding
     * @param typed the element that holds the value, such as {@code Real}
     * @param set the parameter set around it
     * @param converts whether its unit is converted, which happens before {@code mapping}
     */
    record Value(String name, Node typed, Node set, boolean converts, Linear mapping) {}

    List<Value> of(Node binding) throws InputException {
        Node set =
                content(binding, binding.child("ParameterValues"), "ParameterSet", "application/x-ssp-parameter-set");
        Node mapper = binding.child("ParameterMapping");
        Map<String, List<Node>> entries = mapper.isPresent()
                ? content(mapper, mapper, "ParameterMapping", "application/x-ssp-parameter-mapping").children().stream()
                        .filter(entry -> entry.kind().equals("MappingEntry"))
                        .collect(Collectors.groupingBy(entry -> entry.get("source")))
                : Map.of();
        var values = new ArrayList<Value>();
        for (Node parameter : set.items("Parameters")) {
            String name = binding.get("prefix") + parameter.get("name");
            Node typed = typed(parameter);
            if (!mapper.isPresent()) {
                values.add(new Value(name, typed, set, true, Linear.IDENTITY));
            }
            for (Node entry : entries.getOrDefault(name, List.of())) {
                values.add(new Value(
                        entry.get("target"), typed, set, !entry.isTrue("suppressUnitConversion"), Linear.of(entry)));
            }
        }
        return values;
    }

    private Node content(Node referrer, Node inline, String kind, String mediaType) throws InputException {
        if (!referrer.get("type").isEmpty() && !referrer.get("type").equals(mediaType)) {
            throw referrer.unsupported("a " + kind + " of the type " + referrer.get("type"), "use " + mediaType);
        }
        if (!referrer.get("source").isEmpty()) {
            return files.xml(referrer, kind);
        }
        if (!inline.child(kind).isPresent()) {
            throw referrer.broken("this has neither a source nor a " + kind, "give it one, or remove it");
        }
        return inline.child(kind);
    }

    private static Node typed(Node parameter) throws InputException {
        if (parameter.child("Dimension").isPresent()) {
            throw parameter.unsupported(
                    "the array parameter '" + parameter.get("name") + "'", "give its elements with 'set' instead");
        }
        if (parameter.children().isEmpty()) {
            throw parameter.broken("'" + parameter.get("name") + "' has no value", "give it one, or remove it");
        }
        return parameter.children().getFirst();
    }

    /** The setting of a variable by a value that was bound to {@code bound}, and changes by {@code onTheWay}. */
    SspSystem.Setting setting(Value value, String boundUnit, Linear onTheWay, Endpoint target) throws InputException {
        Node typed = value.typed();
        Variable variable = target.variable();
        boolean fits = switch (variable.type()) {
            case REAL -> NUMERIC.matcher(typed.kind()).matches();
            case INTEGER ->
                NUMERIC.matcher(typed.kind()).matches() || typed.kind().equals("Enumeration");
            case BOOLEAN -> typed.kind().equals("Boolean");
            case STRING -> typed.kind().equals("String") || typed.kind().equals("Binary");
        };
        if (!fits) {
            throw typed.broken(
                    "this " + typed.kind() + " does not fit '" + target.name() + "', which is of the type "
                            + variable.storage().fmi3Name(),
                    "give a value of that type");
        }
        if (variable.type() == Variable.Type.STRING) {
            return new SspSystem.Setting(target, 0, text(typed));
        }
        Linear conversion = value.converts()
                ? new Units(structure, value.set())
                        .conversion(typed.get("unit"), new Units(structure), boundUnit, typed)
                : Linear.IDENTITY;
        double number = conversion.then(value.mapping()).then(onTheWay).apply(number(value));
        if (!Double.isFinite(number) || !variable.storage().holds(number)) {
            throw typed.broken(
                    "'" + target.name() + "' cannot hold " + Numbers.exact(number),
                    "give a value of the type " + variable.storage().fmi3Name());
        }
        return new SspSystem.Setting(target, number, "");
    }

    /** SSP 2.0 lets a text stand in a child element. */
    private static String text(Node typed) {
        return typed.child("Value").isPresent() ? typed.child("Value").get("value") : typed.get("value");
    }

    private double number(Value value) throws InputException {
        Node typed = value.typed();
        if (typed.kind().equals("Boolean")) {
            if (!typed.get("value").strip().matches("true|false|0|1")) {
                throw typed.broken("'" + typed.get("value") + "' is not a Boolean", "write true or false");
            }
            return typed.isTrue("value") ? 1 : 0;
        }
        if (!typed.kind().equals("Enumeration")) {
            return typed.number("value");
        }
        return Stream.of(value.set(), structure)
                .flatMap(root -> root.items("Enumerations").stream())
                .filter(enumeration -> enumeration.get("name").equals(typed.get("name")))
                .flatMap(enumeration -> enumeration.children().stream())
                .filter(item -> item.get("name").equals(text(typed)))
                .findFirst()
                .orElseThrow(() -> typed.broken(
                        "no enumeration of the archive gives '" + text(typed) + "' a number",
                        "name an enumeration that Enumerations defines, or give an Integer"))
                .number("value");
    }
}
