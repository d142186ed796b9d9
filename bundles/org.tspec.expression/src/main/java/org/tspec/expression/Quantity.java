package org.tspec.expression;

import java.util.List;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.trace.Numbers;

/**
 * What the values of an expression stand for.
 *
 * @param unit empty if it is unknown
 * @param whole whether it takes only whole numbers
 * @param enumeration the names of its values, if they have any
 */
public record Quantity(String unit, boolean whole, EnumerationType enumeration) {
    public static final Quantity UNKNOWN = in("");
    public static final Quantity WHOLE = new Quantity("", true, EnumerationType.NONE);
    public static final Quantity SECONDS = in("s");

    public static Quantity in(String unit) {
        return new Quantity(unit, false, EnumerationType.NONE);
    }

    /** That of a sum of some values, or of a choice between them. A constant has no unit, and takes that of the others. */
    public static Quantity common(List<Quantity> quantities) {
        List<String> units = quantities.stream()
                .map(Quantity::unit)
                .filter(unit -> !unit.isEmpty())
                .distinct()
                .toList();
        return new Quantity(
                units.size() == 1 ? units.getFirst() : "",
                quantities.stream().allMatch(Quantity::whole),
                EnumerationType.NONE);
    }

    /** A value for a message: the name of its item, or else a number with the unit. */
    public String format(double value) {
        return enumeration
                .numbered(value)
                .map(EnumerationType.Item::name)
                .orElseGet(() -> (Numbers.exact(Numbers.rounded(value, 7)) + " " + unit).strip());
    }
}
