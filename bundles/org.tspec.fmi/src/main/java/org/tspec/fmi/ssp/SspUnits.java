package org.tspec.fmi.ssp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.tspec.core.diagnostic.InputException;
import org.tspec.fmi.UnitDefinition;
import org.tspec.fmi.Variable;
import org.tspec.io.archive.XmlElement;

/** The unit definitions of one file, in front of those of the file that refers to it. */
final class SspUnits {
    private final Map<String, XmlElement> definitions = new HashMap<>();

    /** The units that root elements define; a later one's come first. */
    SspUnits(XmlElement... roots) {
        for (XmlElement root : roots) {
            for (XmlElement unit : root.items("Units")) {
                if (unit.child("BaseUnit").isPresent()) {
                    definitions.put(unit.get("name"), unit.child("BaseUnit"));
                }
            }
        }
    }

    SspUnit named(String name) throws InputException {
        XmlElement base = definitions.get(name);
        if (base == null) {
            return new SspUnit(name, null);
        }
        var exponents = new ArrayList<Double>();
        for (String exponent : UnitDefinition.BASE_UNITS) {
            exponents.add(SspXml.number(base, exponent, 0));
        }
        return new SspUnit(
                name,
                new UnitDefinition(
                        exponents, SspXml.number(base, "factor", 1), SspXml.number(base, "offset", 0), false));
    }

    /** As its FMU defines it, or else as these files do. */
    SspUnit of(Variable variable) throws InputException {
        return completed(new SspUnit(variable.unit(), variable.unitDefinition()));
    }

    private SspUnit completed(SspUnit unit) throws InputException {
        return unit.definition() == null ? named(unit.name()) : unit;
    }

    /** These files supply a definition that a unit lacks. */
    LinearTransformation conversion(SspUnit from, SspUnit to, XmlElement place) throws InputException {
        if (!from.isKnown() || !to.isKnown() || from.name().equals(to.name())) {
            return LinearTransformation.IDENTITY;
        }
        UnitDefinition source = completed(from).definition();
        UnitDefinition target = completed(to).definition();
        String refusal = "cannot convert " + from.name() + " to " + to.name();
        if (source == null || target == null) {
            throw SspXml.broken(
                    place,
                    refusal + ", as the archive does not define " + (source == null ? from : to).name(),
                    "add it to Units with its BaseUnit, or set suppressUnitConversion");
        }
        if (!source.exponents().equals(target.exponents())) {
            throw SspXml.broken(place, refusal + ", as they measure different things", "correct the unit of one end");
        }
        if (source.factor() == 0 || target.factor() == 0) {
            throw SspXml.broken(place, refusal + ", as one has the factor 0", "give its size in base units");
        }
        double offset = source.relative() || target.relative() ? 0 : source.offset() - target.offset();
        return new LinearTransformation(source.factor() / target.factor(), offset / target.factor());
    }
}
