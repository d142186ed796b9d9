package org.tspec.fmi;

import java.io.Serializable;
import java.util.List;

/**
 * A unit in SI base units: a value times {@code factor}, plus {@code offset}.
 *
 * @param exponents those of {@link #BASE_UNITS}, in that order
 * @param relative whether its values are differences, as a rise in temperature is, so that no offset applies
 */
public record UnitDefinition(List<Double> exponents, double factor, double offset, boolean relative)
        implements Serializable {
    /** As FMI and SSP name them. The radian has no dimension, and is left out. */
    public static final List<String> BASE_UNITS = List.of("kg", "m", "s", "A", "K", "mol", "cd");

    public UnitDefinition {
        exponents = List.copyOf(exponents);
    }
}
