package org.tspec.fmi.ssp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.trace.Numbers;
import org.tspec.core.unit.LinearTransformation;
import org.tspec.core.unit.Unit;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.fmi.coupling.Transformation;
import org.tspec.io.archive.XmlElement;

/** What happens to a value on its way through mapping entries and connections: conversions of units, and transformations. */
final class SspRoute {
    private static final String BY_ITEM = "EnumerationMappingTransformation";

    private final List<Mapping> mappings = new ArrayList<>();
    private LinearTransformation linear = LinearTransformation.IDENTITY;
    private Unit unit;
    private @Nullable Diagnostic conflict;

    /** A mapping transformation, and the enumeration of the connector behind it. */
    private record Mapping(XmlElement node, EnumerationType enumeration) {}

    /**
     * A value on the way.
     *
     * @param item its name, if it is an item of an enumeration; else empty
     * @param number NaN for an item that no enumeration has given a number yet
     */
    record Value(String item, double number) {
        static Value of(double number, EnumerationType enumeration) {
            return new Value(
                    enumeration.numbered(number).map(EnumerationType.Item::name).orElse(""), number);
        }

        /** An item has the number that the latest enumeration on its way gives it. */
        Value in(EnumerationType enumeration) {
            return enumeration
                    .named(item)
                    .map(found -> new Value(item, found.value()))
                    .orElse(this);
        }
    }

    /** {@code unit} is that of the value at the start. */
    SspRoute(Unit unit) {
        this.unit = unit;
    }

    /** Goes on through a connection or a mapping entry. The unit is converted first, and the transformation follows. */
    SspRoute through(XmlElement node, SspConnector next, XmlElement place) throws InputException {
        if (node.isTrue("suppressUnitConversion")) {
            unit = next.unit();
        } else {
            convertTo(next.unit(), place);
        }
        for (XmlElement child : node.children()) {
            switch (child.name()) {
                case "LinearTransformation" ->
                    linear = linear.then(new LinearTransformation(
                            SspXml.number(child, "factor", 1), SspXml.number(child, "offset", 0)));
                case "BooleanMappingTransformation", "IntegerMappingTransformation", BY_ITEM ->
                    mappings.add(new Mapping(child, next.enumeration()));
                default -> {
                    if (child.name().endsWith("Transformation")) {
                        throw SspXml.unsupported(child, child.name(), "use a transformation of the SSP standard");
                    }
                }
            }
        }
        return this;
    }

    SspRoute along(List<SspWiring.Edge> edges) throws InputException {
        for (SspWiring.Edge edge : edges) {
            convertTo(edge.source().unit(), edge.node());
            through(edge.node(), edge.target(), edge.node());
        }
        return this;
    }

    private void convertTo(Unit next, XmlElement place) {
        Optional<LinearTransformation> conversion = unit.conversionTo(next);
        if (conversion.isEmpty() && conflict == null) {
            String cure = unit.isDefined() && next.isDefined()
                    ? ""
                    : ", or " + (unit.isDefined() ? SspXml.renaming(next, unit) : SspXml.renaming(unit, next));
            conflict = SspXml.broken(
                            place,
                            "cannot convert " + unit.name() + " to " + next.name() + ", as " + unit.obstacleTo(next),
                            "correct the archive" + cure)
                    .diagnostic();
        }
        linear = linear.then(conversion.orElse(LinearTransformation.IDENTITY));
        unit = next.isGiven() ? next : unit;
    }

    /** That of the value at the end. */
    Unit unit() {
        return unit;
    }

    /** The first two units on the way that do not convert. */
    Optional<Diagnostic> conflict() {
        return Optional.ofNullable(conflict);
    }

    /** What arrives at a variable, or at a connector with the type of that variable. */
    double apply(Value first, Endpoint target, EnumerationType items, XmlElement place) throws InputException {
        Value value = first;
        for (Mapping mapping : mappings) {
            if (!fits(mapping.node(), target.variable())) {
                throw SspXml.broken(
                        mapping.node(),
                        "this " + mapping.node().name() + " does not fit '" + target.name() + "', which is of the type "
                                + target.variable().storage().fmi3Name(),
                        "use the transformation for that type");
            }
            value = mapped(value, mapping.node(), mapping.enumeration().isPresent() ? mapping.enumeration() : items);
        }
        value = value.in(items);
        boolean lost = items.isPresent()
                && !value.item().isEmpty()
                && items.named(value.item()).isEmpty();
        if (Double.isNaN(value.number()) || (lost && !items.has(value.number()))) {
            throw items.isPresent()
                    ? SspXml.broken(
                            place,
                            "'" + target.name() + "' has no item '" + value.item() + "'",
                            "name one of its items: "
                                    + Hints.list(items.items().stream()
                                            .map(EnumerationType.Item::name)
                                            .toList()))
                    : SspXml.broken(
                            place,
                            "no enumeration of the archive gives '" + value.item() + "' one number",
                            "name an enumeration that Enumerations defines, or give an Integer");
        }
        return linear.apply(value.number());
    }

    private static boolean fits(XmlElement mapping, Variable target) {
        return target.type() == (mapping.name().startsWith("Boolean") ? Variable.Type.BOOLEAN : Variable.Type.INTEGER);
    }

    private static Value mapped(Value value, XmlElement mapping, EnumerationType behind) throws InputException {
        boolean byItem = mapping.name().equals(BY_ITEM);
        for (XmlElement entry : mapping.children("MapEntry")) {
            if (byItem && entry.get("source").equals(value.item())) {
                return new Value(entry.get("target"), Double.NaN).in(behind);
            } else if (!byItem && number(mapping, entry, "source") == value.number()) {
                return Value.of(number(mapping, entry, "target"), behind);
            }
        }
        return byItem ? value.in(behind) : Value.of(value.number(), behind);
    }

    private static double number(XmlElement mapping, XmlElement entry, String attribute) throws InputException {
        return mapping.name().startsWith("Boolean")
                ? SspXml.truth(entry, entry.get(attribute))
                : SspXml.number(entry, attribute);
    }

    /** The whole way as one transformation, between connectors that have these items and the type of a variable. */
    Transformation transformation(EnumerationType sent, Endpoint type, EnumerationType taken, boolean endsAtVariable)
            throws InputException {
        if (mappings.isEmpty()) {
            return Transformation.of(linear);
        }
        XmlElement place = mappings.getLast().node();
        var sources = new ArrayList<Double>();
        sent.items().forEach(item -> sources.add(item.value()));
        for (Mapping mapping : sent.isPresent() ? List.<Mapping>of() : mappings) {
            if (mapping.node().name().equals(BY_ITEM)) {
                throw SspXml.broken(
                        mapping.node(), "what this maps is no enumeration", "use an IntegerMappingTransformation");
            }
            for (XmlElement entry : mapping.node().children("MapEntry")) {
                sources.add(number(mapping.node(), entry, "source"));
            }
        }
        Map<Double, Double> table = new HashMap<>();
        for (double source : sources) {
            double result = apply(Value.of(source, sent), type, taken, place);
            if (endsAtVariable && !type.variable().takes(result)) {
                throw SspXml.broken(
                        place,
                        "'" + type.name() + "' cannot hold " + Numbers.exact(result) + ", which "
                                + Numbers.exact(source) + " becomes",
                        "map it to " + type.variable().describeValues());
            }
            table.put(source, result);
        }
        return new Transformation(LinearTransformation.IDENTITY, table);
    }
}
