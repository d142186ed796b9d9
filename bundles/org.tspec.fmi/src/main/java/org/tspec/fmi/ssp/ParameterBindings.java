package org.tspec.fmi.ssp;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.trace.Numbers;
import org.tspec.core.unit.LinearTransformation;
import org.tspec.core.unit.Unit;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.io.archive.XmlElement;

/** Reads parameter bindings: their sets, prefixes and mappings. */
record ParameterBindings(SspFiles files, XmlElement structure) {
    private static final Pattern NUMERIC = Pattern.compile("Real|Integer|Float(32|64)|U?Int(8|16|32|64)");

    /**
     * A parameter's value on its way to a variable.
     *
     * @param name that of the variable, relative to the holder of the binding
     * @param typed the element that holds the value, such as {@code Real}
     * @param set the parameter set around it
     * @param entry the mapping entry that gave it its name; absent if there is no mapping
     */
    record Value(String name, XmlElement typed, XmlElement set, SspUnits units, XmlElement entry) {
        /** The unit in which it is converted; unknown if its mapping suppresses that. */
        Unit unit() {
            return entry.isTrue("suppressUnitConversion") ? Unit.NONE : units.named(typed.get("unit"));
        }
    }

    List<Value> of(XmlElement binding) throws InputException {
        XmlElement set =
                content(binding, binding.child("ParameterValues"), "ParameterSet", "application/x-ssp-parameter-set");
        XmlElement mapper = binding.child("ParameterMapping");
        Map<String, List<XmlElement>> entries = mapper.isPresent()
                ? content(mapper, mapper, "ParameterMapping", "application/x-ssp-parameter-mapping")
                        .children("MappingEntry")
                        .stream()
                        .collect(Collectors.groupingBy(entry -> entry.get("source")))
                : Map.of();
        var units = new SspUnits(structure, set);
        var values = new ArrayList<Value>();
        for (XmlElement parameter : set.items("Parameters")) {
            String name = binding.get("prefix") + parameter.get("name");
            XmlElement typed = typed(parameter);
            if (!mapper.isPresent()) {
                values.add(new Value(name, typed, set, units, mapper));
            }
            for (XmlElement entry : entries.getOrDefault(name, List.of())) {
                values.add(new Value(entry.get("target"), typed, set, units, entry));
            }
        }
        return values;
    }

    private XmlElement content(XmlElement referrer, XmlElement inline, String kind, String mediaType)
            throws InputException {
        if (!referrer.get("type").isEmpty() && !referrer.get("type").equals(mediaType)) {
            throw SspXml.unsupported(
                    referrer, "a " + kind + " of the type " + referrer.get("type"), "use " + mediaType);
        }
        if (!referrer.get("source").isEmpty()) {
            return files.xml(referrer, kind);
        }
        if (!inline.child(kind).isPresent()) {
            throw SspXml.broken(referrer, "this has neither a source nor a " + kind, "give it one, or remove it");
        }
        return inline.child(kind);
    }

    private static XmlElement typed(XmlElement parameter) throws InputException {
        if (parameter.child("Dimension").isPresent()) {
            throw SspXml.unsupported(
                    parameter,
                    "the array parameter '" + parameter.get("name") + "'",
                    "give its elements with 'set' instead");
        }
        if (parameter.children().isEmpty()) {
            throw SspXml.broken(parameter, "'" + parameter.get("name") + "' has no value", "give it one, or remove it");
        }
        return parameter.children().getFirst();
    }

    /**
     * The setting of a variable by a value. That is converted to the unit of what it was bound to, then transformed by
     * its mapping, and then changed by {@code onTheWay}.
     */
    SspSystem.Setting setting(Value value, Unit boundUnit, LinearTransformation onTheWay, Endpoint target)
            throws InputException {
        XmlElement typed = value.typed();
        Variable variable = target.variable();
        boolean fits = switch (variable.type()) {
            case REAL -> NUMERIC.matcher(typed.name()).matches();
            case INTEGER ->
                NUMERIC.matcher(typed.name()).matches() || typed.name().equals("Enumeration");
            case BOOLEAN -> typed.name().equals("Boolean");
            case STRING -> typed.name().equals("String") || typed.name().equals("Binary");
        };
        if (!fits) {
            throw SspXml.broken(
                    typed,
                    "this " + typed.name() + " does not fit '" + target.name() + "', which is of the type "
                            + variable.storage().fmi3Name(),
                    "give a value of that type");
        }
        if (variable.type() == Variable.Type.STRING) {
            return new SspSystem.Setting(target, 0, text(typed));
        }
        double number = value.units()
                .conversion(value.unit(), boundUnit, typed)
                .then(SspXml.transformation(value.entry()))
                .then(onTheWay)
                .apply(number(value, target));
        if (!Double.isFinite(number) || !variable.takes(number)) {
            throw SspXml.broken(
                    typed,
                    "'" + target.name() + "' cannot hold " + Numbers.exact(number),
                    "give " + variable.describeValues());
        }
        return new SspSystem.Setting(target, number, "");
    }

    /** SSP 2.0 lets a text stand in a child element. */
    private static String text(XmlElement typed) {
        return typed.child("Value").isPresent() ? typed.child("Value").get("value") : typed.get("value");
    }

    /** An item has the number that the FMU gives it. The archive's counts only for a plain integer. */
    private double number(Value value, Endpoint target) throws InputException {
        XmlElement typed = value.typed();
        if (typed.name().equals("Boolean")) {
            if (!typed.get("value").strip().matches("true|false|0|1")) {
                throw SspXml.broken(typed, "'" + typed.get("value") + "' is not a Boolean", "write true or false");
            }
            return typed.isTrue("value") ? 1 : 0;
        }
        if (!typed.name().equals("Enumeration")) {
            return SspXml.number(typed, "value");
        }
        EnumerationType own = target.variable().enumeration();
        if (own.isPresent()) {
            List<String> items =
                    own.items().stream().map(EnumerationType.Item::name).toList();
            String refusal = "'" + target.name() + "' has no item '" + text(typed) + "'";
            return own.named(text(typed))
                    .orElseThrow(() -> SspXml.broken(typed, refusal, "name one of its items: " + Hints.list(items)))
                    .value();
        }
        XmlElement item = Stream.of(value.set(), structure)
                .flatMap(root -> root.items("Enumerations").stream())
                .filter(enumeration -> enumeration.get("name").equals(typed.get("name")))
                .flatMap(enumeration -> enumeration.children().stream())
                .filter(each -> each.get("name").equals(text(typed)))
                .findFirst()
                .orElseThrow(() -> SspXml.broken(
                        typed,
                        "no enumeration of the archive gives '" + text(typed) + "' a number",
                        "name an enumeration that Enumerations defines, or give an Integer"));
        return SspXml.number(item, "value");
    }
}
