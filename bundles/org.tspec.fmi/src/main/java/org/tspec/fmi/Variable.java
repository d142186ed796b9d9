package org.tspec.fmi;

import java.io.Serializable;
import java.util.List;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.unit.Unit;

/**
 * One variable of an FMU, or one element of an array. Elements are counted from 1, as in {@code A[1,2]}.
 *
 * @param valueReference the FMU's unsigned 32-bit handle for it
 * @param initial what a value that it is given before the simulation starts means
 * @param declaredUnit its unit, as far as the FMU names and defines it
 * @param start the declared start value of a number or a Boolean (0 or 1); else an enumeration's first item, or 0
 * @param min as declared by it or its type; else negative infinity. Likewise {@code max}
 * @param declaredType the name of its type definition; empty if it has none
 * @param enumeration its items, if it has any
 * @param element its position in its array, from 0 in row-major order; 0 for a scalar
 * @param dimensions the sizes of its array; none for a scalar
 */
public record Variable(
        String name,
        int valueReference,
        Storage storage,
        Causality causality,
        Variability variability,
        Initial initial,
        Unit declaredUnit,
        String description,
        double start,
        double min,
        double max,
        String declaredType,
        EnumerationType enumeration,
        int element,
        List<Integer> dimensions)
        implements Serializable {
    /** The name of its unit; empty if none is declared. */
    public String unit() {
        return declaredUnit.name();
    }

    /** The same under another name. */
    public Variable named(String other) {
        return new Variable(
                other,
                valueReference,
                storage,
                causality,
                variability,
                initial,
                declaredUnit,
                description,
                start,
                min,
                max,
                declaredType,
                enumeration,
                element,
                dimensions);
    }

    /** The size of its array; 1 for a scalar. */
    public int elements() {
        return dimensions.stream().reduce(1, Math::multiplyExact);
    }

    /** The name of its array, or of a scalar its own. */
    public String arrayName() {
        return dimensions.isEmpty() ? name : name.substring(0, name.lastIndexOf('['));
    }

    public Type type() {
        return storage.type;
    }

    /** What it has in common with its aliases and with the other elements of its array, and with no other. */
    public String key() {
        return type() + " " + valueReference;
    }

    /** What it has in common with its aliases, and with no other. */
    public String identity() {
        return key() + " " + element;
    }

    /** Whether it can be given a value before the simulation starts. */
    public boolean settable() {
        return initial == Initial.EXACT || initial == Initial.GUESS;
    }

    /** Whether it is a structural parameter that takes a number or a Boolean. */
    public boolean isStructural() {
        return initial == Initial.STRUCTURAL && type() != Type.STRING;
    }

    /** Whether it can be given values during the simulation: an input, or a tunable parameter. */
    public boolean drivable() {
        return causality == Causality.INPUT
                || (causality == Causality.PARAMETER && variability == Variability.TUNABLE && settable());
    }

    /** Whether its type has a value. An enumeration has its items, and the start value that the FMU gives it. */
    public boolean takes(double value) {
        return storage.holds(value) && (!enumeration.isPresent() || value == start || enumeration.has(value));
    }

    /** The values that it {@link #takes}, to follow the word "give". */
    public String describeValues() {
        return enumeration.isPresent()
                ? "one of its items: " + enumeration.describe()
                : "a value of the type " + storage.fmi3Name();
    }

    /** Whether its value jumps, so that it must be held and never interpolated. */
    public boolean isDiscrete() {
        return variability != Variability.CONTINUOUS;
    }

    /** The kinds of value that a spec tells apart. An enumeration is an integer, and a binary is hexadecimal text. */
    public enum Type {
        REAL,
        INTEGER,
        BOOLEAN,
        STRING
    }

    /** The C types that values cross the interface in. */
    public enum Storage {
        FLOAT32("Float32", Type.REAL),
        FLOAT64("Float64", Type.REAL),
        INT8("Int8", Type.INTEGER),
        UINT8("UInt8", Type.INTEGER),
        INT16("Int16", Type.INTEGER),
        UINT16("UInt16", Type.INTEGER),
        INT32("Int32", Type.INTEGER),
        UINT32("UInt32", Type.INTEGER),
        INT64("Int64", Type.INTEGER),
        UINT64("UInt64", Type.INTEGER),
        BOOLEAN("Boolean", Type.BOOLEAN),
        STRING("String", Type.STRING),
        BINARY("Binary", Type.STRING);

        private final String fmi3Name;
        private final Type type;

        Storage(String fmi3Name, Type type) {
            this.fmi3Name = fmi3Name;
            this.type = type;
        }

        public String fmi3Name() {
            return fmi3Name;
        }

        /** Whether a value is in range, and whole if it must be. As a double, the largest Int64 is 2^63. */
        public boolean holds(double value) {
            return switch (this) {
                case FLOAT32, FLOAT64 -> true;
                case INT8 -> value == (byte) value;
                case INT16 -> value == (short) value;
                case INT32 -> value == (int) value;
                case INT64 -> isWholeUpTo(Math.abs(value), 0x1p63);
                case UINT8 -> isWholeUpTo(value, 0xff);
                case UINT16 -> isWholeUpTo(value, 0xffff);
                case UINT32 -> isWholeUpTo(value, 0xffff_ffffL);
                case UINT64 -> isWholeUpTo(value, 0x1p64);
                case BOOLEAN -> value == 0 || value == 1;
                case STRING, BINARY -> false;
            };
        }

        private static boolean isWholeUpTo(double value, double most) {
            return value >= 0 && value <= most && value == Math.rint(value);
        }
    }

    /** What an FMU does with a value that a variable is given before the simulation starts. */
    public enum Initial {
        NOT_SETTABLE,

        /** The variable starts with it. */
        EXACT,

        /** It is the first guess of an iteration, whose result the variable starts with. */
        GUESS,

        /** It may change the sizes of arrays, and so is given by {@code FmuArchive.configured}, and not as a start value. */
        STRUCTURAL
    }

    /** When a variable may change. */
    public enum Variability {
        CONSTANT,
        FIXED,
        TUNABLE,
        DISCRETE,
        CONTINUOUS
    }

    /** The role of a variable. A structural parameter is a parameter that is not settable. */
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
