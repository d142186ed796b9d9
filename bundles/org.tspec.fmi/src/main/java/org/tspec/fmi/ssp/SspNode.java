package org.tspec.fmi.ssp;

import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import org.tspec.core.diagnostic.InputException;
import org.tspec.fmi.internal.XmlElement;

/** An XML element of an SSP archive, which knows where it stands. Namespace prefixes are disregarded. */
record SspNode(XmlElement xml, String file) {
    String kind() {
        return xml.name().substring(xml.name().indexOf(':') + 1);
    }

    boolean isPresent() {
        return xml.isPresent();
    }

    /** Empty if it is absent. */
    String get(String attribute) {
        return xml.get(attribute);
    }

    boolean isTrue(String attribute) {
        return Set.of("true", "1").contains(get(attribute).strip());
    }

    List<SspNode> children() {
        return xml.children().stream().map(child -> new SspNode(child, file)).toList();
    }

    /** The first child of a kind, or an absent node. */
    SspNode child(String kind) {
        return children().stream()
                .filter(child -> child.kind().equals(kind))
                .findFirst()
                .orElse(new SspNode(XmlElement.NONE, file));
    }

    /** The items of a list, such as {@code Connectors}. */
    List<SspNode> items(String list) {
        return child(list).children();
    }

    double number(String attribute, double fallback) throws InputException {
        return xml.has(attribute) ? number(attribute) : fallback;
    }

    double number(String attribute) throws InputException {
        try {
            double number = new BigDecimal(get(attribute).strip()).doubleValue();
            if (Double.isFinite(number)) {
                return number;
            }
        } catch (NumberFormatException _) {
            // Refused below, like a number that is too large.
        }
        throw broken(
                "the " + attribute + " '" + get(attribute) + "' is not a finite number", "write one like 0.5 or 1e-6");
    }

    String locate(String message) {
        return "line " + xml.line() + " of " + file + ": " + message;
    }

    InputException broken(String message, String hint) {
        return new InputException("bad-ssp", locate(message), hint);
    }

    InputException unsupported(String construct, String hint) {
        return new InputException("unsupported-ssp", locate(construct + " is not supported"), hint);
    }
}
