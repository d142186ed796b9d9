package org.tspec.fmi.ssp;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tspec.core.diagnostic.InputException;

/** The unit definitions of one file, in front of those of the file that refers to it. */
final class Units {
    /** The radian has no dimension, so its exponent is not compared. */
    private static final List<String> BASE_UNITS = List.of("kg", "m", "s", "A", "K", "mol", "cd");

    private final Map<String, Node> definitions = new HashMap<>();

    /** The units that root elements define; a later one's come first. */
    Units(Node... roots) {
        for (Node root : roots) {
            for (Node unit : root.items("Units")) {
                if (unit.child("BaseUnit").isPresent()) {
                    definitions.put(unit.get("name"), unit.child("BaseUnit"));
                }
            }
        }
    }

    boolean defines(String unit) {
        return definitions.containsKey(unit);
    }

    /** Converts to a unit as {@code targets} defines it. An empty unit is unknown, and fits any. */
    Linear conversion(String from, Units targets, String to, Node place) throws InputException {
        if (from.isEmpty() || to.isEmpty() || from.equals(to)) {
            return Linear.IDENTITY;
        }
        Node source = definitions.get(from);
        Node target = targets.definitions.getOrDefault(to, definitions.get(to));
        String refusal = "cannot convert " + from + " to " + to;
        if (source == null || target == null) {
            throw place.broken(
                    refusal + ", as the archive does not define " + (source == null ? from : to),
                    "add it to Units with its BaseUnit, or set suppressUnitConversion");
        }
        for (String base : BASE_UNITS) {
            if (source.number(base, 0) != target.number(base, 0)) {
                throw place.broken(refusal + ", as they measure different things", "correct the unit of one end");
            }
        }
        double factor = target.number("factor", 1);
        if (factor == 0) {
            throw target.broken("the unit " + to + " has the factor 0", "give its size in base units");
        }
        return new Linear(
                source.number("factor", 1) / factor,
                (source.number("offset", 0) - target.number("offset", 0)) / factor);
    }
}
