package org.tspec.fmi.ssp;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tspec.core.unit.Unit;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Endpoint;

/**
 * A connector of a system, or a variable of a component.
 *
 * @param owner the path of the system or component; empty for the top system
 * @param kind as the archive declares it, such as "input"; empty if it does not
 * @param variable null for a system's connector
 */
record SspConnector(
        String owner,
        String name,
        String kind,
        Unit unit,
        @Nullable Variable variable) {
    /** The name of something inside a system or a component. */
    static String path(String owner, String name) {
        return owner.isEmpty() ? name : owner + "." + name;
    }

    String path() {
        return path(owner, name);
    }

    /** Only for a variable. */
    Endpoint endpoint() {
        return new Endpoint(owner, Objects.requireNonNull(variable));
    }

    /** The same for all names of one variable. */
    Object identity() {
        return variable == null ? this : endpoint().identity();
    }
}
