package org.tspec.fmi.internal.binding;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Collections;
import org.tspec.fmi.internal.Platform;

/**
 * The functions that FMUs call back. They last for the life of the process, as FMUs keep the pointers.
 *
 * <p>The FMI 2 logger is variadic, which an upcall cannot be. On Linux a variadic call passes its arguments as a plain call
 * does: doubles in eight registers, and the rest in order. On Windows they are all on the stack, in order. So the upcall
 * declares more arguments than a message uses, and hands them all to snprintf. On macOS the format is logged as it is.
 */
final class FmiCallbacks {
    private static final int DOUBLES = 8;
    private static final int WORDS = 12;
    private static final int LONGEST_MESSAGE = 4096;
    private static final boolean CAN_FORMAT = !Platform.current().system().equals("darwin");

    /** The fmi2CallbackFunctions struct. */
    static final MemorySegment FMI2_STRUCT = createStruct();

    static final MemorySegment FMI3_LOGGER = createFmi3Logger();

    private FmiCallbacks() {}

    private static MemorySegment createFmi3Logger() {
        try {
            MethodHandle log = MethodHandles.lookup()
                    .findStatic(
                            FmiCallbacks.class,
                            "logPlain",
                            MethodType.methodType(void.class, int.class, MemorySegment.class));
            // The environment comes before the status, and the category after it.
            return NativeSupport.LINKER.upcallStub(
                    MethodHandles.dropArguments(MethodHandles.dropArguments(log, 1, long.class), 0, long.class),
                    FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_INT, JAVA_LONG, ADDRESS),
                    Arena.global());
        } catch (ReflectiveOperationException impossible) {
            throw NativeSupport.unexpected(impossible);
        }
    }

    private static MemorySegment createStruct() {
        MemorySegment struct = Arena.global().allocate(ADDRESS, 5);
        struct.setAtIndex(ADDRESS, 0, createLogger());
        struct.setAtIndex(ADDRESS, 1, NativeSupport.libc("calloc"));
        struct.setAtIndex(ADDRESS, 2, NativeSupport.libc("free"));
        return struct; // stepFinished and componentEnvironment stay null.
    }

    private static MemorySegment createLogger() {
        try {
            MethodType type =
                    MethodType.methodType(void.class, int.class, MemorySegment.class, double[].class, long[].class);
            MethodHandle log = MethodHandles.lookup()
                    .findStatic(FmiCallbacks.class, "log", type)
                    .asCollector(3, long[].class, WORDS)
                    .asCollector(2, double[].class, DOUBLES);
            // The environment and the instance name come before the status, and the category after it.
            log = MethodHandles.dropArguments(
                    MethodHandles.dropArguments(log, 1, long.class), 0, long.class, long.class);
            var descriptor = FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_INT, JAVA_LONG, ADDRESS);
            return NativeSupport.LINKER.upcallStub(log, withVariadics(descriptor), Arena.global());
        } catch (ReflectiveOperationException impossible) {
            throw NativeSupport.unexpected(impossible);
        }
    }

    private static FunctionDescriptor withVariadics(FunctionDescriptor fixed) {
        return fixed.appendArgumentLayouts(
                        Collections.nCopies(DOUBLES, JAVA_DOUBLE).toArray(MemoryLayout[]::new))
                .appendArgumentLayouts(Collections.nCopies(WORDS, JAVA_LONG).toArray(MemoryLayout[]::new));
    }

    static void logPlain(int status, MemorySegment message) {
        FmuLog.add(status, NativeSupport.text(message));
    }

    static void log(int status, MemorySegment format, double[] doubles, long[] words) {
        String text = NativeSupport.text(format);
        FmuLog.add(status, CAN_FORMAT && text.contains("%") ? Formatter.format(format, doubles, words) : text);
    }

    /** A class of its own, so that snprintf is linked only when a message needs it. */
    private static final class Formatter {
        private static final MethodHandle SNPRINTF = NativeSupport.LINKER
                .downcallHandle(
                        NativeSupport.libc("snprintf"),
                        withVariadics(FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, ADDRESS)),
                        Linker.Option.firstVariadicArg(3))
                .asSpreader(3 + DOUBLES, long[].class, WORDS)
                .asSpreader(3, double[].class, DOUBLES);

        static String format(MemorySegment format, double[] doubles, long[] words) {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment buffer = arena.allocate(LONGEST_MESSAGE);
                SNPRINTF.invokeExact(buffer, buffer.byteSize(), format, doubles, words);
                return buffer.getString(0);
            } catch (Throwable impossible) {
                throw NativeSupport.unexpected(impossible);
            }
        }
    }
}
