package org.tspec.fmi.internal.binding;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/**
 * The C signatures of FMI 2.0, each taking the function to call first. The handles are constants so that the JIT
 * compiles a call down to a jump, and pointers are plain numbers so that it need not check their lifetime.
 */
final class Fmi2Calls {
    private static final MethodHandle INSTANTIATE =
            link(FunctionDescriptor.of(JAVA_LONG, ADDRESS, JAVA_INT, ADDRESS, ADDRESS, ADDRESS, JAVA_INT, JAVA_INT));
    private static final MethodHandle SETUP =
            link(FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_INT, JAVA_DOUBLE, JAVA_DOUBLE, JAVA_INT, JAVA_DOUBLE));
    private static final MethodHandle CHANGE_MODE = link(FunctionDescriptor.of(JAVA_INT, JAVA_LONG));
    private static final MethodHandle TRANSFER =
            link(FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));
    private static final MethodHandle DO_STEP =
            link(FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_DOUBLE, JAVA_DOUBLE, JAVA_INT));
    private static final MethodHandle GET_STATUS = link(FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_INT, ADDRESS));
    private static final MethodHandle FREE = link(FunctionDescriptor.ofVoid(JAVA_LONG));

    private static final int CO_SIMULATION = 1;
    private static final int FALSE = 0;
    private static final int TRUE = 1;

    private Fmi2Calls() {}

    private static MethodHandle link(FunctionDescriptor descriptor) {
        return Natives.LINKER.downcallHandle(descriptor);
    }

    /** Returns the component, or 0. The instance is invisible, and its debug logging is off. */
    static long instantiate(MemorySegment function, MemorySegment name, MemorySegment guid, MemorySegment resources) {
        try {
            return (long) INSTANTIATE.invokeExact(
                    function, name, CO_SIMULATION, guid, resources, Fmi2Callbacks.STRUCT, FALSE, FALSE);
        } catch (Throwable impossible) {
            throw Natives.unexpected(impossible);
        }
    }

    /** From time 0, with the FMU's own tolerance. */
    static int setupExperiment(MemorySegment function, long component, double stopTime) {
        try {
            return (int) SETUP.invokeExact(function, component, FALSE, 0.0, 0.0, TRUE, stopTime);
        } catch (Throwable impossible) {
            throw Natives.unexpected(impossible);
        }
    }

    /** Calls a function that takes only the component. */
    static int changeMode(MemorySegment function, long component) {
        try {
            return (int) CHANGE_MODE.invokeExact(function, component);
        } catch (Throwable impossible) {
            throw Natives.unexpected(impossible);
        }
    }

    /** Calls a getter or a setter. */
    static int transfer(MemorySegment function, long component, long references, long count, long values) {
        try {
            return (int) TRANSFER.invokeExact(function, component, references, count, values);
        } catch (Throwable impossible) {
            throw Natives.unexpected(impossible);
        }
    }

    static int doStep(MemorySegment function, long component, double time, double step) {
        try {
            return (int) DO_STEP.invokeExact(function, component, time, step, TRUE);
        } catch (Throwable impossible) {
            throw Natives.unexpected(impossible);
        }
    }

    static int getStatus(MemorySegment function, long component, int kind, MemorySegment value) {
        try {
            return (int) GET_STATUS.invokeExact(function, component, kind, value);
        } catch (Throwable impossible) {
            throw Natives.unexpected(impossible);
        }
    }

    static void freeInstance(MemorySegment function, long component) {
        try {
            FREE.invokeExact(function, component);
        } catch (Throwable impossible) {
            throw Natives.unexpected(impossible);
        }
    }
}
