package org.tspec.fmi.ssp;

import java.math.BigDecimal;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.unit.LinearTransformation;
import org.tspec.io.archive.XmlElement;

/** Numbers in the XML files of an SSP archive, and problems at a place in them. */
final class SspXml {
    private SspXml() {}

    static double number(XmlElement element, String attribute, double fallback) throws InputException {
        return element.has(attribute) ? number(element, attribute) : fallback;
    }

    static double number(XmlElement element, String attribute) throws InputException {
        try {
            double number = new BigDecimal(element.get(attribute).strip()).doubleValue();
            if (Double.isFinite(number)) {
                return number;
            }
        } catch (NumberFormatException _) {
            // Refused below, like a number that is too large.
        }
        throw broken(
                element,
                "the " + attribute + " '" + element.get(attribute) + "' is not a finite number",
                "write one like 0.5 or 1e-6");
    }

    /** The transformation of a connection or of a mapping entry. */
    static LinearTransformation transformation(XmlElement holder) throws InputException {
        LinearTransformation linear = LinearTransformation.IDENTITY;
        for (XmlElement child : holder.children()) {
            if (child.name().equals("LinearTransformation")) {
                linear = new LinearTransformation(number(child, "factor", 1), number(child, "offset", 0));
            } else if (child.name().endsWith("Transformation")) {
                throw unsupported(
                        child, child.name(), "map the values inside an FMU; only LinearTransformation is read");
            }
        }
        return linear;
    }

    static InputException broken(XmlElement place, String message, String hint) {
        return new InputException("bad-ssp", place.locate(message), hint);
    }

    static InputException unsupported(XmlElement place, String construct, String hint) {
        return new InputException("unsupported-ssp", place.locate(construct + " is not supported"), hint);
    }
}
