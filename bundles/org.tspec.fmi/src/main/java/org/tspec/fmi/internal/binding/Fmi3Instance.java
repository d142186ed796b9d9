package org.tspec.fmi.internal.binding;

import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.tspec.fmi.InterfaceType;
import org.tspec.fmi.UnpackedFmu;

/**
 * An FMI 3.0 instance. One for model exchange is stepped by an {@link IntegratedInstance}. One for co-simulation handles
 * its events itself, and may not return early.
 */
final class Fmi3Instance extends NativeInstance {
    /** Offsets in the answer of {@link FmiSignatures#doStep}. */
    private static final int TERMINATE_SIMULATION = 1;

    private static final int LAST_SUCCESSFUL_TIME = 8;

    private final MemorySegment answer;
    private NativeLibrary.@Nullable Function doStep;
    private double startTime;
    private double stopTime;

    Fmi3Instance(NativeLibrary library, UnpackedFmu fmu) throws FmuFailure {
        super(
                library,
                fmu,
                fmu.interfaceType() == InterfaceType.CO_SIMULATION
                        ? "InstantiateCoSimulation"
                        : "InstantiateModelExchange",
                arguments(library, fmu));
        answer = library.arena().allocate(JAVA_DOUBLE, 2);
    }

    /** Every option but logging is off, and there is no environment and no intermediate update. */
    private static Object[] arguments(NativeLibrary library, UnpackedFmu fmu) {
        MemorySegment name = library.arena().allocateFrom(library.name());
        MemorySegment token = library.arena().allocateFrom(fmu.guid());
        MemorySegment resources = library.arena().allocateFrom(fmu.resources());
        MemorySegment none = MemorySegment.NULL;
        MemorySegment logger = FmiCallbacks.FMI3_LOGGER;
        boolean logs = FmuLog.isOn();
        return fmu.interfaceType() == InterfaceType.CO_SIMULATION
                ? new Object[] {name, token, resources, false, logs, false, false, none, none, none, logger, none}
                : new Object[] {name, token, resources, false, logs, none, logger};
    }

    @Override
    public void setUpExperiment(double start, double stop) {
        startTime = start;
        stopTime = stop;
    }

    @Override
    public void enterInitialization() throws FmuFailure {
        setUp("EnterInitializationMode", startTime, stopTime);
    }

    @Override
    public void step(double time, double size) throws FmuFailure {
        if (ended) {
            throw FmuFailure.endedBy(library.name(), time);
        }
        if (doStep == null) {
            doStep = library.function("DoStep");
        }
        int status = doStep(doStep, time, size, answer.address());
        if (status <= NativeLibrary.DISCARD && answer.get(JAVA_BOOLEAN, TERMINATE_SIMULATION)) {
            ended = true;
            double reached = answer.get(JAVA_DOUBLE, LAST_SUCCESSFUL_TIME);
            if (!isComplete(time, size, reached)) {
                throw FmuFailure.endedBy(library.name(), reached);
            }
        } else {
            library.check(doStep, status);
        }
    }
}
