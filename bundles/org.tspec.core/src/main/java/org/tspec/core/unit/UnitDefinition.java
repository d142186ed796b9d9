package org.tspec.core.unit;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A unit in SI base units: a value times {@code factor}, plus {@code offset}.
 *
 * @param exponents those of {@link #BASE_UNITS}, in that order
 */
public record UnitDefinition(List<Double> exponents, double factor, double offset) implements Serializable {
    /** As FMI and SSP name them. */
    public static final List<String> BASE_UNITS = List.of("kg", "m", "s", "A", "K", "mol", "cd", "rad");

    private static final int RADIAN = BASE_UNITS.indexOf("rad");

    /** The unit of a plain number. */
    static final UnitDefinition ONE = base("");

    public UnitDefinition {
        // Adding 0 turns -0 into 0, which equals() would tell apart.
        exponents = exponents.stream().map(exponent -> exponent + 0.0).toList();
        offset += 0.0;
    }

    static UnitDefinition base(String name) {
        return new UnitDefinition(
                BASE_UNITS.stream().map(base -> base.equals(name) ? 1.0 : 0.0).toList(), 1, 0);
    }

    UnitDefinition scaled(double scale) {
        return new UnitDefinition(exponents, factor * scale, offset);
    }

    /** A product has no offset: the degree in degC/s is a difference. */
    UnitDefinition times(UnitDefinition other, int power) {
        return new UnitDefinition(
                IntStream.range(0, exponents.size())
                        .mapToObj(index -> exponents.get(index) + power * other.exponents.get(index))
                        .toList(),
                power < 0 ? factor / Math.pow(other.factor, -power) : factor * Math.pow(other.factor, power),
                0);
    }

    double radians() {
        return exponents.get(RADIAN);
    }

    /** The radian is no dimension. */
    boolean hasDimensionOf(UnitDefinition other) {
        return exponents.subList(0, RADIAN).equals(other.exponents.subList(0, RADIAN));
    }

    /** Whether both are one unit, but for the radian and for the digits that a file leaves out. */
    boolean hasSizeOf(UnitDefinition other) {
        return hasDimensionOf(other) && Math.abs(factor / other.factor - 1) < 1e-4;
    }
}
