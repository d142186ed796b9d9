package org.tspec.localize;

import java.util.function.DoublePredicate;
import org.tspec.core.simulation.EnumerationType;

/** An element of a system that can be mutated. */
public sealed interface SystemElement {
    /** As results name it. */
    String name();

    /** The instance that it counts for: a parameter's own, or the one that sends on a connection. */
    String fmu();

    Domain domain();

    /** The kinds of value that a part carries. */
    enum Domain {
        REAL,
        WHOLE,
        ENUMERATION,
        BOOLEAN
    }

    /**
     * A parameter, or an input that nothing drives.
     *
     * @param name as {@code instance.variable}
     * @param declared its start value in the FMU
     * @param admits whether the FMU says that it takes a value
     * @param enumeration its items, if that is its domain
     */
    record Parameter(
            String name,
            String fmu,
            Domain domain,
            double declared,
            DoublePredicate admits,
            EnumerationType enumeration)
            implements SystemElement {}

    /**
     * A connection. Its ends are named as {@code instance.variable}.
     *
     * @param altered whether the spec gives it a gain, an offset or a fault
     * @param delayNanos its longest delay in the spec
     */
    record Connection(String source, String target, String fmu, Domain domain, boolean altered, long delayNanos)
            implements SystemElement {
        @Override
        public String name() {
            return source + " -> " + target;
        }
    }
}
