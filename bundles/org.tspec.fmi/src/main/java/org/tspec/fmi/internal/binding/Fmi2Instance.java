package org.tspec.fmi.internal.binding;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import org.tspec.fmi.InterfaceType;
import org.tspec.fmi.UnpackedFmu;

/** An FMI 2.0 instance. One for model exchange is stepped by an {@link EventDrivenInstance}. */
final class Fmi2Instance extends NativeInstance {
    private static final int LAST_SUCCESSFUL_TIME = 2;
    private static final int TERMINATED = 3;

    /** The instance is invisible. */
    Fmi2Instance(NativeLibrary library, UnpackedFmu fmu) throws FmuFailure {
        long component = FmiSignatures.moreWords(
                library.begin(library.function("Instantiate")),
                library.text(library.name()),
                fmu.interfaceType() == InterfaceType.CO_SIMULATION ? 1 : 0,
                library.text(fmu.guid()),
                library.text(fmu.resources()),
                FmiCallbacks.fmi2Struct(),
                0,
                FmuLog.isOn() ? 1 : 0);
        super(library, fmu, component);
    }

    @Override
    public void setUpExperiment(double start, double stop) throws FmuFailure {
        super.setUpExperiment(start, stop);
        setUp("SetupExperiment");
    }

    @Override
    public void enterInitialization() throws FmuFailure {
        call("EnterInitializationMode");
    }

    @Override
    boolean hasEnded(int status) throws FmuFailure {
        return status == NativeLibrary.DISCARD && ask("GetBooleanStatus", TERMINATED) && answer.get(JAVA_INT, 0) != 0;
    }

    @Override
    double endTime() throws FmuFailure {
        return ask("GetRealStatus", LAST_SUCCESSFUL_TIME) ? answer.get(JAVA_DOUBLE, 0) : Double.NaN;
    }

    /** Returns false if the FMU cannot tell. */
    private boolean ask(String suffix, int kind) throws FmuFailure {
        int status =
                FmiSignatures.words(library.begin(library.function(suffix)), component, kind, answer.address(), 0, 0);
        library.logResult("kind=" + kind, status);
        return status <= NativeLibrary.WARNING;
    }
}
