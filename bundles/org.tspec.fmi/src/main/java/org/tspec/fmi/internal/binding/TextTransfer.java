package org.tspec.fmi.internal.binding;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.tspec.fmi.Variable;

/** Moves strings and binaries one by one, each by its number in the pool of texts. A binary's text is hexadecimal. */
record TextTransfer(NativeComponent instance, List<Variable> variables) implements FmiInstance.Transfer {
    @Override
    public void write(double[][] columns, int row) throws FmuFailure {
        for (int index = 0; index < variables.size() && !instance.ended; index++) {
            Variable variable = variables.get(index);
            String[] elements = instance.textArrays.get(variable.valueReference());
            if (elements == null) {
                elements = variable.elements() > 1 ? get(variable) : new String[1];
                instance.textArrays.put(variable.valueReference(), elements);
            }
            elements[variable.element()] = instance.library.texts.at(columns[index][row]);
            set(variable, elements);
        }
    }

    @Override
    public void read(double[][] columns, int row) throws FmuFailure {
        instance.prepareRead();
        for (int index = 0; index < variables.size(); index++) {
            Variable variable = variables.get(index);
            columns[index][row] = instance.library.texts.indexOf(get(variable)[variable.element()]);
        }
    }

    private String[] get(Variable variable) throws FmuFailure {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment pointers = arena.allocate(ADDRESS, variable.elements());
            MemorySegment sizes = arena.allocate(JAVA_LONG, variable.elements());
            call("Get", variable, arena, pointers, sizes, "");
            var elements = new String[variable.elements()];
            Arrays.setAll(elements, element -> {
                MemorySegment pointer = pointers.getAtIndex(ADDRESS, element);
                return isBinary(variable) && pointer.address() != 0
                        ? HexFormat.of()
                                .formatHex(pointer.reinterpret(sizes.getAtIndex(JAVA_LONG, element))
                                        .toArray(JAVA_BYTE))
                        : NativeSupport.text(pointer);
            });
            return elements;
        }
    }

    /** The memory lasts as long as the instance, as some FMUs keep the pointer instead of a copy. */
    private void set(Variable variable, String[] elements) throws FmuFailure {
        Arena arena = instance.library.arena();
        MemorySegment pointers = arena.allocate(ADDRESS, elements.length);
        MemorySegment sizes = arena.allocate(JAVA_LONG, elements.length);
        for (int element = 0; element < elements.length; element++) {
            byte[] bytes = bytes(variable, elements[element]);
            pointers.setAtIndex(
                    ADDRESS, element, arena.allocateFrom(JAVA_BYTE, Arrays.copyOf(bytes, bytes.length + 1)));
            sizes.setAtIndex(JAVA_LONG, element, bytes.length);
        }
        String logged = ", " + variable.name() + "=\"" + elements[variable.element()].replace("\n", "\\n") + "\"";
        call("Set", variable, arena, pointers, sizes, logged);
    }

    private static boolean isBinary(Variable variable) {
        return variable.storage() == Variable.Storage.BINARY;
    }

    private byte[] bytes(Variable variable, String text) throws FmuFailure {
        try {
            return isBinary(variable) ? HexFormat.of().parseHex(text) : text.getBytes(StandardCharsets.UTF_8);
        } catch (IllegalArgumentException _) {
            throw new FmuFailure(instance.library.name() + " cannot take \"" + text + "\" for the binary '"
                    + variable.name() + "'; write two hexadecimal digits for each byte");
        }
    }

    private void call(
            String verb, Variable variable, Arena arena, MemorySegment pointers, MemorySegment sizes, String logged)
            throws FmuFailure {
        int handle = variable.valueReference();
        long reference = arena.allocateFrom(JAVA_INT, handle).address();
        long[] words = isBinary(variable)
                ? new long[] {instance.component, reference, 1, sizes.address(), pointers.address(), variable.elements()
                }
                : new long[] {instance.component, reference, 1, pointers.address(), variable.elements()};
        instance.callWith(
                verb + variable.storage().fmi3Name(),
                "valueReferences=[" + Integer.toUnsignedString(handle) + "]" + logged,
                words);
    }
}
