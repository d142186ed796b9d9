package org.tspec.fmi.internal.description;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.unit.LinearTransformation;
import org.tspec.core.unit.Unit;
import org.tspec.core.unit.UnitDefinition;
import org.tspec.io.archive.XmlElement;

/** Reads TypeDefinitions and UnitDefinitions. What it returns is shared by all variables that use it. */
final class TypeReader {
    private final DescriptionProblems problems;
    private final Map<String, XmlElement> types = new HashMap<>();
    private final Map<String, XmlElement> unitElements = new HashMap<>();
    private final Map<String, UnitDefinition> definitions;
    private final Map<XmlElement, EnumerationType> enumerations = new HashMap<>();
    private final Map<Map.Entry<String, Boolean>, Unit> units = new HashMap<>();

    TypeReader(XmlElement root, int version, DescriptionProblems problems) {
        this.problems = problems;
        for (XmlElement type : root.items("TypeDefinitions")) {
            boolean isWrapped = version < 3 && !type.children().isEmpty();
            types.put(type.get("name"), isWrapped ? type.children().getFirst() : type);
        }
        var defined = new HashMap<String, UnitDefinition>();
        for (XmlElement unit : root.items("UnitDefinitions")) {
            String name = unit.get(version == 1 ? "unit" : "name");
            unitElements.put(name, unit);
            unit.children("BaseUnit").forEach(base -> defined.put(name, definition(base)));
        }
        definitions = Map.copyOf(defined);
    }

    /** The definition of a variable's declared type, or {@link XmlElement#NONE}. */
    XmlElement declaredType(XmlElement typed) {
        XmlElement type = types.getOrDefault(typed.get("declaredType"), XmlElement.NONE);
        if (typed.has("declaredType") && !type.isPresent()) {
            problems.warn(typed, "the type '" + typed.get("declaredType") + "' is not defined");
        }
        return type;
    }

    /** FMI 1 numbers the items from 1. */
    EnumerationType enumeration(XmlElement type) {
        return enumerations.computeIfAbsent(type, _ -> {
            List<XmlElement> items = type.children("Item");
            return new EnumerationType(IntStream.range(0, items.size())
                    .mapToObj(index -> new EnumerationType.Item(
                            items.get(index).get("name"),
                            problems.number(items.get(index), "value").orElse(index + 1)))
                    .toList());
        });
    }

    Unit unit(String name, boolean relative) {
        return units.computeIfAbsent(
                Map.entry(name, relative),
                _ -> name.isEmpty()
                        ? Unit.NONE
                        : new Unit(name, definitions.get(name), relative, displayUnits(name), definitions));
    }

    private UnitDefinition definition(XmlElement base) {
        return new UnitDefinition(
                UnitDefinition.BASE_UNITS.stream()
                        .map(exponent -> problems.number(base, exponent).orElse(0))
                        .toList(),
                problems.number(base, "factor").orElse(1),
                problems.number(base, "offset").orElse(0));
    }

    /** FMI 1 has other words for them. An inverse one, as mpg is for l/km, is not linear, and is left out. */
    private Map<String, LinearTransformation> displayUnits(String name) {
        var conversions = new HashMap<String, LinearTransformation>();
        for (XmlElement shown : unitElements.getOrDefault(name, XmlElement.NONE).children()) {
            if (shown.name().startsWith("DisplayUnit") && !shown.isTrue("inverse")) {
                conversions.put(
                        shown.get(shown.has("name") ? "name" : "displayUnit"),
                        new LinearTransformation(
                                problems.number(shown, shown.has("gain") ? "gain" : "factor")
                                        .orElse(1),
                                problems.number(shown, "offset").orElse(0)));
            }
        }
        return conversions;
    }
}
