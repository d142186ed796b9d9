package org.tspec.export.tester.internal;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;

/**
 * A part of the runtime's data file, which {@code reader.c} reads. Numbers are little-endian, and whatever has a length
 * starts with it.
 */
final class Data {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    Data integer(int value) {
        return lowBytes(value, Integer.BYTES);
    }

    Data flag(boolean value) {
        return integer(value ? 1 : 0);
    }

    /** The runtime's enumerations list the same constants in the same order. */
    @SuppressWarnings("EnumOrdinal")
    Data choice(Enum<?> constant) {
        return integer(constant.ordinal());
    }

    Data number(double value) {
        return lowBytes(Double.doubleToLongBits(value), Double.BYTES);
    }

    Data text(String value) {
        byte[] encoded = value.getBytes(StandardCharsets.UTF_8);
        return integer(encoded.length).raw(encoded);
    }

    Data column(double[] values) {
        integer(values.length);
        for (double value : values) {
            number(value);
        }
        return this;
    }

    <T> Data list(List<T> elements, Consumer<T> writer) {
        integer(elements.size());
        elements.forEach(writer);
        return this;
    }

    Data raw(byte[] more) {
        bytes.writeBytes(more);
        return this;
    }

    byte[] bytes() {
        return bytes.toByteArray();
    }

    private Data lowBytes(long value, int count) {
        for (int index = 0; index < count; index++) {
            bytes.write((int) (value >>> (Byte.SIZE * index)));
        }
        return this;
    }
}
