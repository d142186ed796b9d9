package org.tspec.benchmark;

import java.util.Locale;

/**
 * One fault in a loop of the zoo.
 *
 * @param fmu the instance that is at fault; of a connection, the one that sends
 * @param element the parameter, the input that the connection feeds, or the number of the bug in the code
 * @param statement what puts it into the system
 */
record SeededFault(String loop, Kind kind, String fmu, String element, String statement) {
    /** Where a fault lies. */
    enum Kind {
        CODE,
        PARAMETER,
        CONNECTION;

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Such as {@code tank-code-ctl-3}, {@code tank-parameter-ctl.kp} or {@code tank-connection-plant.command}. */
    String name() {
        return loop + "-" + kind.label() + "-" + (kind == Kind.CODE ? fmu + "-" : "") + element;
    }
}
