package org.tspec.fmi.ssp;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.unit.Unit;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Endpoint;

/**
 * One value of a port: all of a scalar, or an element of an array.
 *
 * @param subscript as in {@code [1,2]}; empty for a scalar
 * @param variable null unless the port is a component's
 */
record SspConnector(
        SspPort port,
        String subscript,
        Unit unit,
        EnumerationType enumeration,
        @Nullable Variable variable) {
    String path() {
        return port.path() + subscript;
    }

    /** Only for a variable. */
    Endpoint endpoint() {
        return new Endpoint(port.owner(), Objects.requireNonNull(variable));
    }

    /** The same for all names of one variable, and for all references to one entry of a dictionary. */
    Object identity() {
        return variable == null
                ? List.of(port.identity(), subscript)
                : endpoint().identity();
    }
}
