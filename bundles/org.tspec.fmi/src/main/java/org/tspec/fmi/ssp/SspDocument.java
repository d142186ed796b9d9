package org.tspec.fmi.ssp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.unit.Unit;
import org.tspec.core.unit.UnitDefinition;
import org.tspec.fmi.Variable;
import org.tspec.io.archive.XmlElement;

/**
 * An XML file of an archive, or a part that stands in another file. It has its own definitions, in front of those of the
 * file that refers to it.
 *
 * @param folder that its sources are relative to, with a slash at the end; empty for the top of the archive
 * @param renamedUnits as in {@link SspOptions#units}
 */
record SspDocument(
        SspFiles files,
        String folder,
        XmlElement root,
        Map<String, UnitDefinition> units,
        Map<String, EnumerationType> enumerations,
        Map<String, String> renamedUnits) {
    /** The system structure in a file of an archive. */
    static SspDocument structure(SspFiles files, String path, Map<String, String> renamedUnits) throws InputException {
        XmlElement root = files.xml(path, SspFiles.STRUCTURE_ROOT);
        if (!root.get("version").matches("[12]\\..*")) {
            throw SspXml.unsupported(
                    root, "the SSP version '" + root.get("version") + "'", "export it as SSP 1.0 or 2.0");
        }
        if (!root.child("System").isPresent()) {
            throw SspXml.broken(root, "there is no System", "export the archive again");
        }
        String folder = path.substring(0, path.lastIndexOf('/') + 1);
        return new SspDocument(files, folder, root, Map.of(), Map.of(), renamedUnits).with(root);
    }

    /** The path in the archive that an element's {@code source} names. */
    String source(XmlElement referrer) throws InputException {
        return files.source(folder, referrer);
    }

    /** The part of a kind, such as ParameterSet, that an element names as its source, or that stands in {@code inline}. */
    SspDocument part(XmlElement referrer, XmlElement inline, String kind, String mediaType) throws InputException {
        if (!referrer.get("type").isEmpty() && !referrer.get("type").equals(mediaType)) {
            throw SspXml.unsupported(
                    referrer, "a " + kind + " of the type " + referrer.get("type"), "use " + mediaType);
        }
        if (!referrer.get("source").isEmpty()) {
            return with(files.xml(source(referrer), kind));
        }
        if (!inline.child(kind).isPresent()) {
            throw SspXml.broken(referrer, "this has neither a source nor a " + kind, "give it one, or remove it");
        }
        return with(inline.child(kind));
    }

    private SspDocument with(XmlElement part) throws InputException {
        var allUnits = new HashMap<>(units);
        allUnits.putAll(SspXml.units(part));
        var allEnumerations = new HashMap<>(enumerations);
        for (XmlElement enumeration : part.items("Enumerations")) {
            var items = new ArrayList<EnumerationType.Item>();
            for (XmlElement item : enumeration.children("Item")) {
                items.add(new EnumerationType.Item(item.get("name"), SspXml.number(item, "value")));
            }
            allEnumerations.put(enumeration.get("name"), new EnumerationType(items));
        }
        return new SspDocument(files, folder, part, Map.copyOf(allUnits), allEnumerations, renamedUnits);
    }

    /** The unit of a type or of a value, such as {@code Real}. */
    Unit unit(XmlElement typed) {
        return renamed(renamedUnits.getOrDefault(typed.get("unit"), typed.get("unit")));
    }

    private Unit renamed(String name) {
        // A spec that gives a unit its own name means the usual unit of that name, and not the archive's.
        return new Unit(name, name.equals(renamedUnits.get(name)) ? null : units.get(name), false, Map.of(), units);
    }

    /** That of an FMU's variable. This file supplies a definition that it lacks. */
    Unit unit(Variable variable) {
        String other = renamedUnits.get(variable.unit());
        return other == null ? variable.declaredUnit().completedBy(units) : renamed(other);
    }

    /** The enumeration that a type or a value names. */
    EnumerationType enumeration(XmlElement typed) {
        return typed.name().equals("Enumeration")
                ? enumerations.getOrDefault(typed.get("name"), EnumerationType.NONE)
                : EnumerationType.NONE;
    }
}
