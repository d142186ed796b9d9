package org.tspec.fmi.ssp;

import org.jspecify.annotations.Nullable;
import org.tspec.fmi.UnitDefinition;

/**
 * The unit of a value or of a connector.
 *
 * @param name empty if the unit is unknown, and so fits any
 * @param definition null if the file that names the unit does not define it
 */
record SspUnit(String name, @Nullable UnitDefinition definition) {
    static final SspUnit UNKNOWN = new SspUnit("", null);

    boolean isKnown() {
        return !name.isEmpty();
    }
}
