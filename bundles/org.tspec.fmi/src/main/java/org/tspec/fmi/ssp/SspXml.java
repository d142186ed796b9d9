package org.tspec.fmi.ssp;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.unit.Unit;
import org.tspec.core.unit.UnitDefinition;
import org.tspec.io.archive.XmlElement;

/** Numbers in the XML files of an SSP archive, and problems at a place in them. */
final class SspXml {
    private SspXml() {}

    static double number(XmlElement element, String attribute, double fallback) throws InputException {
        return element.has(attribute) ? number(element, attribute) : fallback;
    }

    static double number(XmlElement element, String attribute) throws InputException {
        return finite(element, attribute, element.get(attribute));
    }

    /** A value of a parameter, which may be infinite. */
    static double value(XmlElement place, String text) throws InputException {
        if (text.matches("(?i)[+-]?inf(inity)?")) {
            return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        return finite(place, "value", text);
    }

    private static double finite(XmlElement place, String what, String text) throws InputException {
        try {
            double number = new BigDecimal(text.strip()).doubleValue();
            if (Double.isFinite(number)) {
                return number;
            }
        } catch (NumberFormatException _) {
            // Refused below, like a number that is too large.
        }
        throw broken(place, "the " + what + " '" + text + "' is not a finite number", "write one like 0.5 or 1e-6");
    }

    /** The units that a root element defines, by name. */
    static Map<String, UnitDefinition> units(XmlElement root) throws InputException {
        var units = new HashMap<String, UnitDefinition>();
        for (XmlElement unit : root.items("Units")) {
            if (unit.child("BaseUnit").isPresent()) {
                units.put(unit.get("name"), definition(unit.child("BaseUnit")));
            }
        }
        return Map.copyOf(units);
    }

    private static UnitDefinition definition(XmlElement base) throws InputException {
        var exponents = new ArrayList<Double>();
        for (String exponent : UnitDefinition.BASE_UNITS) {
            exponents.add(number(base, exponent, 0));
        }
        return new UnitDefinition(exponents, number(base, "factor", 1), number(base, "offset", 0));
    }

    /** A Boolean as 0 or 1. */
    static double truth(XmlElement place, String text) throws InputException {
        if (!text.strip().matches("(?i)true|false|0|1")) {
            throw broken(place, "'" + text + "' is not a Boolean", "write true or false");
        }
        return text.strip().matches("(?i)true|1") ? 1 : 0;
    }

    /** The end of a hint on how a spec reads one unit as another. */
    static String renaming(Unit written, Unit meant) {
        return "if " + written.name() + " means " + meant.name() + ", write after the archive's file: unit \""
                + written.name() + "\" = \"" + meant.name() + "\"";
    }

    static InputException broken(XmlElement place, String message, String hint) {
        return new InputException("bad-ssp", place.locate(message), hint);
    }

    static InputException unsupported(XmlElement place, String construct, String hint) {
        return new InputException("unsupported-ssp", place.locate(construct + " is not supported"), hint);
    }
}
