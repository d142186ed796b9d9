package org.tspec.fmi.ssp;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.trace.Numbers;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.io.archive.XmlElement;

/**
 * The value of a parameter, a scalar or an array, as a binding gives it.
 *
 * @param name that of the variable, relative to the holder of the binding
 * @param set the parameter set around it
 * @param entry the mapping entry that gave it its name; absent if there is no mapping
 */
record ParameterValue(String name, XmlElement parameter, SspDocument set, XmlElement entry) {
    private static final Pattern NUMERIC = Pattern.compile("Real|Integer|Float(32|64)|U?Int(8|16|32|64)");

    /** Those of a binding, after its prefix and its mapping. */
    static List<ParameterValue> of(XmlElement binding, SspDocument structure) throws InputException {
        SspDocument set = structure.part(
                binding, binding.child("ParameterValues"), "ParameterSet", "application/x-ssp-parameter-set");
        XmlElement mapper = binding.child("ParameterMapping");
        Map<String, List<XmlElement>> entries = mapper.isPresent()
                ? structure
                        .part(mapper, mapper, "ParameterMapping", "application/x-ssp-parameter-mapping")
                        .root()
                        .children("MappingEntry")
                        .stream()
                        .collect(Collectors.groupingBy(entry -> entry.get("source")))
                : Map.of();
        var values = new ArrayList<ParameterValue>();
        for (XmlElement parameter : set.root().items("Parameters")) {
            String name = binding.get("prefix") + parameter.get("name");
            if (parameter.children().isEmpty()) {
                throw SspXml.broken(
                        parameter, "'" + parameter.get("name") + "' has no value", "give it one, or remove it");
            }
            if (!mapper.isPresent()) {
                values.add(new ParameterValue(name, parameter, set, mapper));
            }
            for (XmlElement entry : entries.getOrDefault(name, List.of())) {
                values.add(new ParameterValue(entry.get("target"), parameter, set, entry));
            }
        }
        return values;
    }

    /** The element that holds the value, such as {@code Real}. */
    XmlElement typed() {
        return parameter.children().getFirst();
    }

    /** One for each element of a parameter, in row-major order. Texts and items of an array stand in child elements. */
    static List<String> texts(XmlElement parameter) {
        XmlElement typed = parameter.children().getFirst();
        if (typed.child("Value").isPresent()) {
            return typed.children("Value").stream()
                    .map(value -> value.get("value"))
                    .toList();
        }
        return typed.name().matches("String|Binary|Enumeration")
                        || typed.get("value").isBlank()
                ? List.of(typed.get("value"))
                : typed.words("value");
    }

    /** Those of its elements, in row-major order; empty if it declares no dimensions. */
    static Optional<List<String>> subscripts(XmlElement parameter) throws InputException {
        List<String> subscripts = List.of("");
        int count = texts(parameter).size();
        for (XmlElement dimension : parameter.children("Dimension")) {
            double size = SspXml.number(dimension, "size");
            if (size * subscripts.size() > count) {
                throw SspXml.broken(
                        dimension,
                        "'" + parameter.get("name") + "' has fewer values than its dimensions say",
                        "give one for each element");
            }
            subscripts = subscripts.stream()
                    .flatMap(outer -> IntStream.rangeClosed(1, (int) size).mapToObj(index -> outer + "," + index))
                    .toList();
        }
        return Optional.of(subscripts)
                .filter(_ -> parameter.child("Dimension").isPresent())
                .map(all -> all.stream()
                        .map(indices -> "[" + indices.substring(1) + "]")
                        .toList());
    }

    /** The setting of a variable by one of the {@link #texts}, which comes to it along a route. */
    SspSystem.Setting setting(String text, SspRoute route, SspConnector connector) throws InputException {
        XmlElement typed = typed();
        Endpoint target = connector.endpoint();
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
            return new SspSystem.Setting(target, 0, text);
        }
        double number = route.apply(value(text, connector.enumeration()), target, connector.enumeration(), typed);
        if (Double.isNaN(number) || !variable.takes(number)) {
            throw SspXml.broken(
                    typed,
                    "'" + target.name() + "' cannot hold " + Numbers.exact(number),
                    "give " + variable.describeValues());
        }
        return new SspSystem.Setting(target, number, "");
    }

    /** An item has the number that the FMU gives it. The archive's counts for a plain integer, and for a mapping. */
    private SspRoute.Value value(String text, EnumerationType taken) throws InputException {
        XmlElement typed = typed();
        if (typed.name().equals("Boolean")) {
            return new SspRoute.Value("", SspXml.truth(typed, text));
        }
        // Some tools write the number of an item in place of its name.
        if (!typed.name().equals("Enumeration")
                || (text.matches("-?\\d+") && taken.named(text).isEmpty())) {
            return new SspRoute.Value("", SspXml.value(typed, text));
        }
        List<Double> numbers = (typed.has("name")
                        ? List.of(set.enumeration(typed))
                        : set.enumerations().values())
                .stream()
                        .flatMap(enumeration -> enumeration.named(text).stream())
                        .map(EnumerationType.Item::value)
                        .distinct()
                        .toList();
        boolean counts = numbers.size() == 1
                && (!taken.isPresent()
                        || entry.child("IntegerMappingTransformation").isPresent());
        return new SspRoute.Value(text, counts ? numbers.getFirst() : Double.NaN);
    }
}
