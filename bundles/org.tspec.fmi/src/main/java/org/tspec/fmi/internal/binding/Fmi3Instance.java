package org.tspec.fmi.internal.binding;

import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import org.tspec.core.trace.Numbers;
import org.tspec.fmi.InterfaceType;
import org.tspec.fmi.UnpackedFmu;
import org.tspec.fmi.Variable;

/** An FMI 3.0 instance. One that {@linkplain UnpackedFmu#hasEventMode has event mode} is stepped by an {@link EventDrivenInstance}. */
final class Fmi3Instance extends NativeInstance {
    /** Offsets in the answer of {@link FmiSignatures#doStep}. */
    private static final int EVENT_HANDLING_NEEDED = 0;

    private static final int TERMINATE_SIMULATION = 1;
    private static final int EARLY_RETURN = 2;
    private static final int LAST_SUCCESSFUL_TIME = 8;

    /** Whether the importer handles its events. In co-simulation it may then return early. */
    final boolean usesEventMode;

    /** An FMU that does not need event mode gets it only if it insists: many that declare it refuse it, or compute wrongly in it. */
    Fmi3Instance(NativeLibrary library, UnpackedFmu fmu) throws FmuFailure {
        long component = instantiate(library, fmu, fmu.hasEventMode());
        boolean insists = component == 0 && !fmu.hasEventMode() && fmu.has("hasEventMode");
        if (insists) {
            library.logResult("eventModeUsed=false", " -> NULL");
        }
        super(library, fmu, insists ? instantiate(library, fmu, true) : component);
        usesEventMode = fmu.hasEventMode() || insists;
    }

    /** There is no environment and no intermediate update. */
    private static long instantiate(NativeLibrary library, UnpackedFmu fmu, boolean eventMode) throws FmuFailure {
        boolean steps = fmu.interfaceType() == InterfaceType.CO_SIMULATION;
        MemorySegment function =
                library.begin(library.function(steps ? "InstantiateCoSimulation" : "InstantiateModelExchange"));
        long name = library.text(library.name());
        long token = library.text(fmu.guid());
        long resources = library.text(fmu.resources());
        long logger = FmiCallbacks.fmi3Logger();
        long logs = FmuLog.isOn() ? 1 : 0;
        long events = eventMode ? 1 : 0;
        return steps
                ? FmiSignatures.moreWords(function, name, token, resources, 0, logs, events, events, 0, 0, 0, logger, 0)
                : FmiSignatures.moreWords(function, name, token, resources, 0, logs, 0, logger);
    }

    /** Gives the structural parameters their values. It comes before all else. */
    void configure() throws FmuFailure {
        Map<Variable, Double> values = fmu.structure().configuration();
        if (!values.isEmpty()) {
            call("EnterConfigurationMode");
            for (Map.Entry<Variable, Double> value : values.entrySet()) {
                transfer(List.of(value.getKey())).write(new double[][] {{value.getValue()}}, 0);
            }
            call("ExitConfigurationMode");
        }
    }

    /** Outside event mode, a step that returns early although it may not is completed. */
    @Override
    public void step(double time, double size) throws FmuFailure {
        super.step(time, size);
        for (double reached = time; hasReturnedEarly() && !usesEventMode && !ended; ) {
            if (!(endTime() > reached)) {
                throw stalledAt(reached);
            }
            reached = endTime();
            answer.fill((byte) 0);
            if (time + size - reached > Stepper.resolution(reached)) {
                super.step(reached, time + size - reached);
            }
        }
    }

    FmuFailure stalledAt(double time) {
        return new FmuFailure(
                library.name() + " returns early from its step at " + Numbers.exact(time) + " s, and does not advance");
    }

    /** Of the latest step, which has then reached {@link #endTime}. */
    boolean hasReturnedEarly() {
        return answer.get(JAVA_BOOLEAN, EARLY_RETURN);
    }

    /** After the latest step. */
    boolean needsEventMode() {
        return answer.get(JAVA_BOOLEAN, EVENT_HANDLING_NEEDED);
    }

    @Override
    public void enterInitialization() throws FmuFailure {
        setUp("EnterInitializationMode");
    }

    @Override
    boolean hasEnded(int status) {
        return status <= NativeLibrary.DISCARD && answer.get(JAVA_BOOLEAN, TERMINATE_SIMULATION);
    }

    @Override
    double endTime() {
        return answer.get(JAVA_DOUBLE, LAST_SUCCESSFUL_TIME);
    }
}
