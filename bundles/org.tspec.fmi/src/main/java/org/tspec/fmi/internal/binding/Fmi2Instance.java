package org.tspec.fmi.internal.binding;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tspec.fmi.InterfaceType;
import org.tspec.fmi.UnpackedFmu;

/** An FMI 2.0 instance. One for model exchange is stepped by an {@link IntegratedInstance}. */
final class Fmi2Instance extends NativeInstance {
    private static final int LAST_SUCCESSFUL_TIME = 2;
    private static final int TERMINATED = 3;

    private NativeLibrary.@Nullable Function doStep;

    /** The instance is invisible. */
    Fmi2Instance(NativeLibrary library, UnpackedFmu fmu) throws FmuFailure {
        super(
                library,
                fmu,
                "Instantiate",
                library.arena().allocateFrom(library.name()),
                fmu.interfaceType() == InterfaceType.CO_SIMULATION ? 1 : 0,
                library.arena().allocateFrom(fmu.guid()),
                library.arena().allocateFrom(fmu.resources()),
                FmiCallbacks.FMI2_STRUCT,
                0,
                FmuLog.isOn() ? 1 : 0);
    }

    @Override
    public void setUpExperiment(double startTime, double stopTime) throws FmuFailure {
        setUp("SetupExperiment", startTime, stopTime);
    }

    @Override
    public void enterInitialization() throws FmuFailure {
        changeMode(library.function("EnterInitializationMode"));
    }

    @Override
    public void step(double time, double size) throws FmuFailure {
        if (ended) {
            throw FmuFailure.endedBy(library.name(), time);
        }
        if (doStep == null) {
            doStep = library.function("DoStep");
        }
        int status = doStep(doStep, time, size, 0);
        if (status == NativeLibrary.DISCARD
                && ask("GetBooleanStatus", TERMINATED)
                        .filter(answer -> answer.get(JAVA_INT, 0) != 0)
                        .isPresent()) {
            ended = true;
            double reached = ask("GetRealStatus", LAST_SUCCESSFUL_TIME)
                    .map(answer -> answer.get(JAVA_DOUBLE, 0))
                    .orElse(Double.NaN);
            if (!isComplete(time, size, reached)) {
                throw FmuFailure.endedBy(library.name(), reached);
            }
        } else {
            library.check(doStep, status);
        }
    }

    /** Empty if the FMU cannot tell. */
    private Optional<MemorySegment> ask(String suffix, int kind) throws FmuFailure {
        MemorySegment answer = library.arena().allocate(JAVA_DOUBLE);
        int status =
                FmiSignatures.words(library.begin(library.function(suffix)), component, kind, answer.address(), 0, 0);
        library.logResult("kind=" + kind, status);
        return status <= NativeLibrary.WARNING ? Optional.of(answer) : Optional.empty();
    }
}
