package org.tspec.fmi.internal.binding;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The C signatures of FMI 2.0 and 3.0, each taking the function to call first. The handles are constants so that the
 * JIT compiles a call down to a jump, and pointers are plain numbers so that it need not check their lifetime. A Boolean
 * in a register is passed as an int in both versions.
 */
final class FmiSignatures {
    private static final MethodHandle WORDS = status(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    private static final MethodHandle MORE_WORDS =
            status(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    private static final MethodHandle SET_UP =
            status(JAVA_LONG, JAVA_INT, JAVA_DOUBLE, JAVA_DOUBLE, JAVA_INT, JAVA_DOUBLE);
    private static final MethodHandle SET_TIME = status(JAVA_LONG, JAVA_DOUBLE);
    private static final MethodHandle DO_STEP =
            status(JAVA_LONG, JAVA_DOUBLE, JAVA_DOUBLE, JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);

    private static final Map<List<MemoryLayout>, MethodHandle> INSTANTIATORS = new ConcurrentHashMap<>();

    private FmiSignatures() {}

    private static MethodHandle status(MemoryLayout... arguments) {
        return NativeSupport.LINKER.downcallHandle(FunctionDescriptor.of(JAVA_INT, arguments));
    }

    /** Calls a function of up to five pointers and sizes. In C, a function ignores arguments that it does not take. */
    static int words(MemorySegment function, long first, long second, long third, long fourth, long fifth) {
        try {
            return (int) WORDS.invokeExact(function, first, second, third, fourth, fifth);
        } catch (Throwable impossible) {
            throw NativeSupport.unexpected(impossible);
        }
    }

    /** Likewise for up to seven, which {@code words} holds. */
    static int moreWords(MemorySegment function, long[] words) {
        try {
            return (int) MORE_WORDS.invokeExact(
                    function, words[0], words[1], words[2], words[3], words[4], words[5], words[6]);
        } catch (Throwable impossible) {
            throw NativeSupport.unexpected(impossible);
        }
    }

    /** fmi2SetupExperiment or fmi3EnterInitializationMode. A tolerance of 0 leaves the choice to the FMU. */
    static int setUp(MemorySegment function, long component, double tolerance, double start, double stop) {
        try {
            int hasTolerance = tolerance > 0 ? 1 : 0;
            return (int) SET_UP.invokeExact(function, component, hasTolerance, tolerance, start, 1, stop);
        } catch (Throwable impossible) {
            throw NativeSupport.unexpected(impossible);
        }
    }

    static int setTime(MemorySegment function, long component, double time) {
        try {
            return (int) SET_TIME.invokeExact(function, component, time);
        } catch (Throwable impossible) {
            throw NativeSupport.unexpected(impossible);
        }
    }

    /** FMI 3 writes three Booleans at {@code answer}, and a double 8 bytes after it. FMI 2 ignores it. */
    static int doStep(MemorySegment function, long component, double time, double size, long answer) {
        try {
            return (int)
                    DO_STEP.invokeExact(function, component, time, size, 1, answer, answer + 1, answer + 2, answer + 8);
        } catch (Throwable impossible) {
            throw NativeSupport.unexpected(impossible);
        }
    }

    /** Calls an instantiating function with Booleans, Integers and pointers. Returns the component, or 0. */
    static long instantiate(MemorySegment function, Object... arguments) {
        MemoryLayout[] layouts = Arrays.stream(arguments)
                .map(argument -> switch (argument) {
                    case Boolean _ -> JAVA_BOOLEAN;
                    case Integer _ -> JAVA_INT;
                    default -> ADDRESS;
                })
                .toArray(MemoryLayout[]::new);
        var all = new ArrayList<Object>(List.of(function));
        all.addAll(List.of(arguments));
        try {
            return (long) INSTANTIATORS
                    .computeIfAbsent(
                            List.of(layouts),
                            _ -> NativeSupport.LINKER.downcallHandle(FunctionDescriptor.of(JAVA_LONG, layouts)))
                    .invokeWithArguments(all);
        } catch (Throwable impossible) {
            throw NativeSupport.unexpected(impossible);
        }
    }
}
