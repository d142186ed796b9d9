package org.tspec.fmi.ssp;

import org.jspecify.annotations.Nullable;
import org.tspec.fmi.Variable;

/**
 * A connector of a system, or a variable of a component.
 *
 * @param owner the path of the system or component; empty for the top system
 * @param variable null for a system's connector
 */
record SspConnector(
        String owner, String name, SspUnit unit, @Nullable Variable variable) {
    /** The name of something inside a system or a component. */
    static String path(String owner, String name) {
        return owner.isEmpty() ? name : owner + "." + name;
    }

    String path() {
        return path(owner, name);
    }
}
