package org.tspec.export.tester.internal;

import org.tspec.fmi.Variable.Storage;

/**
 * A variable of an exported FMU. Its value reference is its place among the FMU's variables.
 *
 * @param unit empty if it has none
 */
public record ExportedVariable(String name, Storage storage, Role role, String unit, double start, String description) {
    /** The name of FMI 3's independent variable. */
    public static final String TIME = "time";

    /** The causality, and what an output depends on. */
    public enum Role {
        INPUT,
        /** Can be set until initialisation ends. */
        PARAMETER,
        /** An output that only a step changes. */
        OUTPUT,
        /** An output that follows the inputs at once, but not in initialisation mode. */
        REACTION,
        /** An output that always follows the inputs at once, and so has no start value. */
        FEED_THROUGH
    }
}
