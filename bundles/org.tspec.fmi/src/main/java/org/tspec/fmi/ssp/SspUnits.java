package org.tspec.fmi.ssp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.unit.LinearTransformation;
import org.tspec.core.unit.Unit;
import org.tspec.core.unit.UnitDefinition;
import org.tspec.io.archive.XmlElement;

/** The unit definitions of one file, in front of those of the file that refers to it. */
final class SspUnits {
    private final Map<String, UnitDefinition> definitions = new HashMap<>();

    /** The units that root elements define; a later one's come first. */
    SspUnits(XmlElement... roots) throws InputException {
        for (XmlElement root : roots) {
            for (XmlElement unit : root.items("Units")) {
                if (unit.child("BaseUnit").isPresent()) {
                    definitions.put(unit.get("name"), definition(unit.child("BaseUnit")));
                }
            }
        }
    }

    private static UnitDefinition definition(XmlElement base) throws InputException {
        var exponents = new ArrayList<Double>();
        for (String exponent : UnitDefinition.BASE_UNITS) {
            exponents.add(SspXml.number(base, exponent, 0));
        }
        return new UnitDefinition(exponents, SspXml.number(base, "factor", 1), SspXml.number(base, "offset", 0));
    }

    Map<String, UnitDefinition> definitions() {
        return definitions;
    }

    Unit named(String name) {
        return Unit.named(name).completedBy(definitions);
    }

    /** These files supply a definition that a unit lacks. */
    LinearTransformation conversion(Unit from, Unit to, XmlElement place) throws InputException {
        Unit source = from.completedBy(definitions);
        Unit target = to.completedBy(definitions);
        return source.conversionTo(target)
                .orElseThrow(() -> SspXml.broken(
                        place,
                        "cannot convert " + from.name() + " to " + to.name() + ", as " + source.obstacleTo(target),
                        "correct the unit of one end, or set suppressUnitConversion"));
    }
}
