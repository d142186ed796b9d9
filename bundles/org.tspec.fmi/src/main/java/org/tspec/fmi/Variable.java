package org.tspec.fmi;

import java.io.Serializable;

/**
 * One variable of an FMU.
 *
 * @param valueReference the FMU's unsigned 32-bit handle for it
 * @param settable whether the standard lets an importer give it a value before the simulation starts
 * @param unit empty if none is declared
 * @param start the declared start value of a number or a Boolean (0 or 1); else 0
 */
public record Variable(
        String name,
        int valueReference,
        Type type,
        Causality causality,
        boolean settable,
        String unit,
        String description,
        double start)
        implements Serializable {
    /** The types that values cross the interface in. An enumeration is an integer. */
    public enum Type {
        REAL,
        INTEGER,
        BOOLEAN,
        STRING
    }

    /** The role of a variable. */
    public enum Causality {
        PARAMETER("a parameter"),
        CALCULATED_PARAMETER("a calculated parameter"),
        INPUT("an input"),
        OUTPUT("an output"),
        LOCAL("a local variable"),
        INDEPENDENT("the independent variable");

        private final String phrase;

        Causality(String phrase) {
            this.phrase = phrase;
        }

        /** The role with its article, for messages. */
        public String phrase() {
            return phrase;
        }
    }
}
