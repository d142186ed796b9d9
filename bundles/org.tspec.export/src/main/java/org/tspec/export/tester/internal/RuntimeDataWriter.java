package org.tspec.export.tester.internal;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;

/**
 * A part of the runtime's data file, which {@code reader.c} reads. Numbers are little-endian, and whatever has a length
 * starts with it.
 */
final class RuntimeDataWriter {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    RuntimeDataWriter integer(int value) {
        return lowBytes(value, Integer.BYTES);
    }

    RuntimeDataWriter flag(boolean value) {
        return integer(value ? 1 : 0);
    }

    /** The runtime's enumerations list the same constants in the same order. */
    @SuppressWarnings("EnumOrdinal")
    RuntimeDataWriter choice(Enum<?> constant) {
        return integer(constant.ordinal());
    }

    RuntimeDataWriter number(double value) {
        return lowBytes(Double.doubleToLongBits(value), Double.BYTES);
    }

    RuntimeDataWriter text(String value) {
        byte[] encoded = value.getBytes(StandardCharsets.UTF_8);
        return integer(encoded.length).raw(encoded);
    }

    RuntimeDataWriter column(double[] values) {
        integer(values.length);
        for (double value : values) {
            number(value);
        }
        return this;
    }

    <T> RuntimeDataWriter list(List<T> elements, Consumer<T> writer) {
        integer(elements.size());
        elements.forEach(writer);
        return this;
    }

    RuntimeDataWriter raw(byte[] more) {
        bytes.writeBytes(more);
        return this;
    }

    byte[] bytes() {
        return bytes.toByteArray();
    }

    private RuntimeDataWriter lowBytes(long value, int count) {
        for (int index = 0; index < count; index++) {
            bytes.write((int) (value >>> (Byte.SIZE * index)));
        }
        return this;
    }
}
