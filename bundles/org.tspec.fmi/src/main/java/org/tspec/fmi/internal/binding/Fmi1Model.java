package org.tspec.fmi.internal.binding;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import org.tspec.fmi.UnpackedFmu;
import org.tspec.fmi.internal.binding.NativeLibrary.Function;

/**
 * An FMI 1.0 model-exchange instance, which is stepped by an {@link EventDrivenInstance}. FMI 1 has no modes: it
 * initialises in one call, which the first read makes, and it handles a whole event in another.
 */
final class Fmi1Model extends NativeInstance {
    /** Offsets in fmiEventInfo, whose Booleans have one byte. */
    private static final int TERMINATE_FLAG = 3;

    private static final int HAS_EVENT_TIME_FLAG = 4;
    private static final int EVENT_TIME = 8;

    /** The logger, calloc and free, which are passed by value. */
    private static final MemoryLayout CALLBACKS = MemoryLayout.structLayout(JAVA_LONG, JAVA_LONG, JAVA_LONG);

    private static final MethodHandle INSTANTIATE = NativeSupport.LINKER.downcallHandle(
            FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, CALLBACKS, JAVA_LONG));
    private static final MethodHandle INITIALIZE = NativeSupport.LINKER.downcallHandle(
            FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_DOUBLE, JAVA_LONG));

    private boolean initialized;

    /** Whether {@link #eventInfo} holds the result of the initialisation, which stands for the first event. */
    private boolean justInitialized;

    Fmi1Model(NativeLibrary library, UnpackedFmu fmu) throws FmuFailure {
        super(library, fmu, instantiate(library, fmu));
    }

    private static long instantiate(NativeLibrary library, UnpackedFmu fmu) throws FmuFailure {
        MemorySegment function = library.begin(library.function("InstantiateModel"));
        // The callbacks of FMI 2 start with the same three.
        MemorySegment callbacks =
                MemorySegment.ofAddress(FmiCallbacks.fmi2Struct()).reinterpret(CALLBACKS.byteSize());
        long logs = FmuLog.isOn() ? 1 : 0;
        try {
            return (long) INSTANTIATE.invokeExact(
                    function, library.text(library.name()), library.text(fmu.guid()), callbacks, logs);
        } catch (Throwable impossible) {
            throw NativeSupport.unexpected(impossible);
        }
    }

    @Override
    public void setUpExperiment(double start, double stop) throws FmuFailure {
        super.setUpExperiment(start, stop);
        setTime(start);
    }

    @Override
    public void enterInitialization() {
        // FMI 1 takes start values from instantiation on.
    }

    @Override
    public void exitInitialization() throws FmuFailure {
        justInitialized = !initialized;
        prepareRead();
    }

    @Override
    void prepareRead() throws FmuFailure {
        if (!initialized) {
            initialized = true;
            Function function = library.function("Initialize");
            library.finish(
                    function, initialize(library.begin(function)), "relativeTolerance=" + fmu.relativeTolerance());
        }
    }

    private int initialize(MemorySegment function) {
        try {
            return (int) INITIALIZE.invokeExact(function, component, 1L, fmu.relativeTolerance(), eventInfo.address());
        } catch (Throwable impossible) {
            throw NativeSupport.unexpected(impossible);
        }
    }

    @Override
    void enterEventMode() {
        // Any input may be set at any time.
    }

    /** It asks for no intermediate results, so the model iterates by itself. */
    @Override
    boolean updateDiscreteStates() throws FmuFailure {
        if (!justInitialized) {
            call("EventUpdate", 0, eventInfo.fill((byte) 0).address(), 0);
        }
        justInitialized = false;
        ended |= eventInfo.get(JAVA_BYTE, TERMINATE_FLAG) != 0;
        boolean timed = eventInfo.get(JAVA_BYTE, HAS_EVENT_TIME_FLAG) != 0;
        nextEventTime = timed ? eventInfo.get(JAVA_DOUBLE, EVENT_TIME) : Double.POSITIVE_INFINITY;
        return false;
    }
}
