package org.tspec.fmi.internal.binding;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.tspec.core.trace.Numbers;
import org.tspec.fmi.Variable;
import org.tspec.fmi.Variable.Storage;

/** Moves the variables of one C type with one call. FMI 3 moves an array only as a whole. */
final class NativeTransfer implements FmiInstance.Transfer {
    private final NativeComponent instance;
    private final NativeLibrary library;
    private final boolean isBoolean;

    /** The C type in {@link #values}: a Boolean is an int in FMI 2, and a byte in FMI 3. */
    private final Storage layout;

    private final Variable[] variables;

    /** For each variable, the index of its column, and that of its value. */
    private final int[] columnIndices;

    private final int[] slots;
    private final MemorySegment references;
    private final long referenceCount;
    private final MemorySegment values;

    /** A view of {@link #values} that the JIT inlines more readily than the segment's own accessors. */
    private final DoubleBuffer doubles;

    private final int valueCount;
    private final boolean omitsElements;

    /** Whether the values are doubles in the order of the columns, as they mostly are. */
    private final boolean isPlain;

    private final NativeLibrary.Function getter;
    private final NativeLibrary.Function setter;

    /** For those of {@code all} that have the type {@code storage}. */
    NativeTransfer(NativeComponent instance, Storage storage, List<Variable> all) throws FmuFailure {
        this.instance = instance;
        library = instance.library;
        boolean isFmi2 = instance.fmu.version() == 2;
        isBoolean = storage == Storage.BOOLEAN;
        layout = !isBoolean ? storage : isFmi2 ? Storage.INT32 : Storage.UINT8;
        columnIndices = IntStream.range(0, all.size())
                .filter(index -> all.get(index).storage() == storage)
                .toArray();
        variables = Arrays.stream(columnIndices).mapToObj(all::get).toArray(Variable[]::new);
        slots = new int[variables.length];
        var firstSlots = new LinkedHashMap<Integer, Integer>();
        int count = 0;
        for (int index = 0; index < variables.length; index++) {
            Variable variable = variables[index];
            Integer first = firstSlots.putIfAbsent(variable.valueReference(), count);
            slots[index] = (first == null ? count : first) + variable.element();
            count += first == null ? variable.elements() : 0;
        }
        valueCount = count;
        omitsElements = Arrays.stream(slots).distinct().count() < count;
        isPlain = layout == Storage.FLOAT64
                && !omitsElements
                && Arrays.equals(slots, columnIndices)
                && count == all.size();
        referenceCount = firstSlots.size();
        references = library.arena()
                .allocateFrom(
                        JAVA_INT,
                        firstSlots.keySet().stream().mapToInt(Integer::intValue).toArray());
        values = library.arena().allocate(JAVA_DOUBLE, count);
        doubles = values.asByteBuffer().order(ByteOrder.nativeOrder()).asDoubleBuffer();
        String type = !isFmi2 || isBoolean ? storage.fmi3Name() : storage == Storage.FLOAT64 ? "Real" : "Integer";
        getter = library.function("Get" + type);
        setter = library.function("Set" + type);
    }

    @Override
    public void write(double[][] columns, int row) throws FmuFailure {
        if (instance.ended) {
            return;
        }
        if (isPlain) {
            for (int index = 0; index < valueCount; index++) {
                doubles.put(index, columns[index][row]);
            }
        } else {
            storeAll(columns, row);
        }
        call(setter);
    }

    private void storeAll(double[][] columns, int row) throws FmuFailure {
        if (omitsElements) {
            call(getter);
        }
        for (int index = 0; index < slots.length; index++) {
            double value = columns[columnIndices[index]][row];
            library.requireInRange(variables[index], value);
            store(slots[index], value);
        }
    }

    @Override
    public void read(double[][] columns, int row) throws FmuFailure {
        call(getter);
        if (isPlain) {
            for (int index = 0; index < valueCount; index++) {
                columns[index][row] = doubles.get(index);
            }
        } else {
            for (int index = 0; index < slots.length; index++) {
                columns[columnIndices[index]][row] = load(slots[index]);
            }
        }
    }

    private void call(NativeLibrary.Function function) throws FmuFailure {
        int status = FmiSignatures.words(
                library.begin(function),
                instance.component,
                references.address(),
                referenceCount,
                values.address(),
                valueCount);
        if (library.logs()) {
            log(status);
        }
        library.check(function, status);
    }

    private void log(int status) {
        library.logResult(
                "valueReferences="
                        + Arrays.stream(references.toArray(JAVA_INT))
                                .mapToObj(Integer::toUnsignedString)
                                .toList() + ", values="
                        + IntStream.range(0, valueCount)
                                .mapToObj(slot -> Numbers.exact(load(slot)))
                                .toList(),
                status);
    }

    private void store(int slot, double value) {
        switch (layout) {
            case FLOAT64 -> doubles.put(slot, value);
            case FLOAT32 -> values.setAtIndex(JAVA_FLOAT, slot, (float) value);
            case INT8, UINT8 -> values.setAtIndex(JAVA_BYTE, slot, (byte) (long) value);
            case INT16, UINT16 -> values.setAtIndex(JAVA_SHORT, slot, (short) (long) value);
            case INT32, UINT32 -> values.setAtIndex(JAVA_INT, slot, (int) (long) value);
            case INT64 -> values.setAtIndex(JAVA_LONG, slot, (long) value);
            case UINT64 ->
                values.setAtIndex(
                        JAVA_LONG, slot, value < 0x1p63 ? (long) value : (long) (value - 0x1p63) | Long.MIN_VALUE);
            case BOOLEAN, STRING, BINARY -> throw new IllegalArgumentException(layout + " is not a signal");
        }
    }

    private double load(int slot) {
        double value = switch (layout) {
            case FLOAT32 -> values.getAtIndex(JAVA_FLOAT, slot);
            case FLOAT64 -> values.getAtIndex(JAVA_DOUBLE, slot);
            case INT8 -> values.getAtIndex(JAVA_BYTE, slot);
            case UINT8 -> Byte.toUnsignedInt(values.getAtIndex(JAVA_BYTE, slot));
            case INT16 -> values.getAtIndex(JAVA_SHORT, slot);
            case UINT16 -> Short.toUnsignedInt(values.getAtIndex(JAVA_SHORT, slot));
            case INT32 -> values.getAtIndex(JAVA_INT, slot);
            case UINT32 -> (double) Integer.toUnsignedLong(values.getAtIndex(JAVA_INT, slot));
            case INT64 -> (double) values.getAtIndex(JAVA_LONG, slot);
            case UINT64 -> unsigned(values.getAtIndex(JAVA_LONG, slot));
            case BOOLEAN, STRING, BINARY -> throw new IllegalArgumentException(layout + " is not a signal");
        };
        return isBoolean && value != 0 ? 1 : value;
    }

    /** Halving keeps the lowest bit, so that the rounding is that of the whole number. */
    private static double unsigned(long bits) {
        return bits >= 0 ? (double) bits : 2 * (double) ((bits >>> 1) | (bits & 1));
    }
}
