package org.tspec.semantics.common;

/**
 * The type of one value. Times are numbers of seconds, and the kinds of number exist to catch a missing or a stray unit
 * without getting in the way of physics such as {@code 100 * time}.
 */
public enum ValueType {
    /** A number that is known not to be a time. */
    NUMBER("a number"),
    /** A number with a unit of time, or a sum of such. */
    TIME("a time"),
    /** A number computed from a time, which may or may not be one. */
    TIMED("a number"),
    /** A signal whose FMU declares no unit, or seconds. */
    UNITLESS("a number"),
    /** A column of a log: a number like {@link #UNITLESS}, and a condition where it is not 0. */
    LOGGED("a number"),
    BOOLEAN("a condition"),
    /** A condition that looks ahead. */
    FORMULA("a temporal formula"),
    /** The name of an item, which has a number only once it meets a variable of its enumeration. */
    ITEM("an item of an enumeration"),
    TEXT("text");

    private final String phrase;

    ValueType(String phrase) {
        this.phrase = phrase;
    }

    public boolean isNumeric() {
        return this == NUMBER || this == TIME || this == TIMED || this == UNITLESS || this == LOGGED;
    }

    public boolean isLogical() {
        return this == BOOLEAN || this == FORMULA;
    }

    public boolean involvesTime() {
        return this == TIME || this == TIMED;
    }

    /** The type with its article, for messages. */
    public String phrase() {
        return phrase;
    }
}
