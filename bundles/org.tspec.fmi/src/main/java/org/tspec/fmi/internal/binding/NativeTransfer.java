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
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Numbers;
import org.tspec.fmi.Variable;
import org.tspec.fmi.Variable.Storage;
import org.tspec.fmi.internal.binding.NativeLibrary.Function;

/** Moves variables with one call for each C type. FMI 3 moves an array only as a whole. */
final class NativeTransfer implements FmiInstance.Transfer {
    private final NativeComponent instance;
    private final NativeLibrary library;
    private final boolean isBoolean;

    /** The C type in {@link #values}: a Boolean is an int in FMI 2, and else a byte. */
    private final Storage layout;

    private final List<Variable> variables;

    /** For each variable of the type, the index of its column, and that of its value. */
    private final int[] columnIndices;

    private final int[] slots;
    private final int[] references;
    private final long referencesAddress;
    private int referenceCount;
    private final MemorySegment values;

    /** A view of {@link #values} that the JIT inlines more readily than the segment's own accessors. */
    private final DoubleBuffer doubles;

    private int valueCount;

    /** The arrays among the variables. */
    private final ArraySlice[] arrays;

    /** Where an array lies in {@link #values}, and whether some of its elements are not among the variables. */
    private record ArraySlice(NativeComponent.ArrayValues shared, MemorySegment own, boolean isPartial) {}

    /** Whether the values are doubles in the order of the columns, as they mostly are. */
    private final boolean isPlain;

    private final Function getter;
    private final Function setter;

    /** For the variables of the remaining C types, if there are any. */
    private final @Nullable NativeTransfer rest;

    NativeTransfer(NativeComponent instance, List<Variable> all) throws FmuFailure {
        this(instance, all, all.stream().map(Variable::storage).distinct().toList());
    }

    private NativeTransfer(NativeComponent instance, List<Variable> all, List<Storage> storages) throws FmuFailure {
        this.instance = instance;
        library = instance.library;
        int version = instance.fmu.version();
        Storage storage = storages.getFirst();
        isBoolean = storage == Storage.BOOLEAN;
        layout = !isBoolean ? storage : version == 2 ? Storage.INT32 : Storage.UINT8;
        variables = List.copyOf(all);
        columnIndices = IntStream.range(0, all.size())
                .filter(index -> all.get(index).storage() == storage)
                .toArray();
        slots = new int[columnIndices.length];
        references = new int[slots.length];
        var firstSlots = new HashMap<Integer, Integer>();
        var usedSlots = new BitSet();
        for (int index = 0; index < slots.length; index++) {
            Variable variable = all.get(columnIndices[index]);
            int first = firstSlots.computeIfAbsent(variable.valueReference(), _ -> valueCount);
            if (first == valueCount) {
                references[referenceCount++] = variable.valueReference();
                valueCount += variable.elements();
            }
            slots[index] = first + variable.element();
            usedSlots.set(slots[index]);
        }
        isPlain = layout == Storage.FLOAT64
                && usedSlots.cardinality() == valueCount
                && Arrays.equals(slots, columnIndices)
                && valueCount == all.size();
        referencesAddress = library.arena().allocateFrom(JAVA_INT, references).address();
        values = library.arena().allocate(JAVA_DOUBLE, valueCount);
        doubles = values.asByteBuffer().order(ByteOrder.nativeOrder()).asDoubleBuffer();
        arrays = all.stream()
                .filter(variable -> variable.storage() == storage && variable.elements() > 1)
                .collect(Collectors.toMap(Variable::valueReference, Variable::elements, (size, _) -> size))
                .entrySet()
                .stream()
                .map(array -> slice(
                        array.getKey(),
                        Objects.requireNonNull(firstSlots.get(array.getKey())),
                        array.getValue(),
                        usedSlots))
                .toArray(ArraySlice[]::new);
        String type = version == 3 || isBoolean ? storage.fmi3Name() : storage == Storage.FLOAT64 ? "Real" : "Integer";
        getter = library.function("Get" + type);
        setter = library.function("Set" + type);
        rest = storages.size() == 1 ? null : new NativeTransfer(instance, all, storages.subList(1, storages.size()));
    }

    private ArraySlice slice(int reference, int first, int elements, BitSet usedSlots) {
        long bytes = switch (layout) {
            case INT8, UINT8 -> 1;
            case INT16, UINT16 -> 2;
            case INT32, UINT32, FLOAT32 -> 4;
            case INT64, UINT64, FLOAT64 -> 8;
            case BOOLEAN, STRING, BINARY -> throw new IllegalArgumentException(layout + " is not a signal");
        };
        return new ArraySlice(
                instance.arrays.computeIfAbsent(reference, _ -> new NativeComponent.ArrayValues()),
                values.asSlice(first * bytes, elements * bytes),
                usedSlots.nextClearBit(first) < first + elements);
    }

    /** Fills in the elements that are not among the variables. The FMU is asked only before an array is first set. */
    private void completeArrays() throws FmuFailure {
        for (ArraySlice array : arrays) {
            if (array.isPartial && array.shared.latest == null) {
                call(getter);
                break;
            }
        }
        for (ArraySlice array : arrays) {
            MemorySegment latest = array.shared.latest;
            if (array.isPartial && latest != null) {
                array.own.copyFrom(latest);
            }
            array.shared.latest = array.own;
        }
    }

    @Override
    public void write(double[][] columns, int row) throws FmuFailure {
        if (instance.ended) {
            return;
        }
        if (arrays.length > 0) {
            completeArrays();
        }
        if (isPlain) {
            for (int index = 0; index < valueCount; index++) {
                doubles.put(index, columns[index][row]);
            }
            call(setter);
        } else {
            convertAndWrite(columns, row);
        }
    }

    private void convertAndWrite(double[][] columns, int row) throws FmuFailure {
        for (int index = 0; index < slots.length; index++) {
            Variable variable = variables.get(columnIndices[index]);
            double value = columns[columnIndices[index]][row];
            if (!variable.takes(value)) {
                throw new FmuFailure(library.name() + " cannot take " + Numbers.exact(value) + " for '"
                        + variable.name()
                        + (variable.enumeration().isPresent()
                                ? "', whose items are " + variable.enumeration().describe()
                                : "', whose type is " + variable.storage().fmi3Name()));
            }
            store(slots[index], value);
        }
        call(setter);
        if (rest != null) {
            rest.write(columns, row);
        }
    }

    @Override
    public void read(double[][] columns, int row) throws FmuFailure {
        instance.prepareRead();
        call(getter);
        if (isPlain) {
            for (int index = 0; index < valueCount; index++) {
                columns[index][row] = doubles.get(index);
            }
            return;
        }
        for (int index = 0; index < slots.length; index++) {
            columns[columnIndices[index]][row] = load(slots[index]);
        }
        if (rest != null) {
            rest.read(columns, row);
        }
    }

    private void call(Function function) throws FmuFailure {
        int status = FmiSignatures.words(
                library.begin(function),
                instance.component,
                referencesAddress,
                referenceCount,
                values.address(),
                valueCount);
        library.finish(function, status, library.logs() ? describe() : "");
    }

    private String describe() {
        Stream<String> handles = Arrays.stream(references, 0, referenceCount).mapToObj(Integer::toUnsignedString);
        Stream<String> numbers = IntStream.range(0, valueCount).mapToObj(slot -> Numbers.exact(load(slot)));
        return "valueReferences=" + handles.toList() + ", values=" + numbers.toList();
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
