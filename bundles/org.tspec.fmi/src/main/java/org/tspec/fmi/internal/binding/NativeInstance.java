package org.tspec.fmi.internal.binding;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tspec.fmi.InterfaceType;
import org.tspec.fmi.UnpackedFmu;
import org.tspec.fmi.Variable;
import org.tspec.fmi.internal.binding.NativeLibrary.Function;

/** What instances of all versions of FMI have in common. */
abstract class NativeInstance extends NativeComponent implements FmiInstance {
    private static final long MOST_STATE_BYTES = 256L << 20;

    /** Offsets in {@link #eventInfo}, which starts with the flag that asks for another update. */
    private static final int TERMINATE_FLAG = 4;

    private static final int HAS_EVENT_TIME_FLAG = 16;
    private static final int EVENT_TIME = 24;

    double startTime;
    double stopTime;

    private final Function freeInstance;
    private @Nullable Function doStep;

    /** Where a step leaves what it has to say besides its status. */
    final MemorySegment answer = library.arena().allocate(JAVA_DOUBLE, 2);

    /** Has the layout of fmi2EventInfo. FMI 3 writes its one-byte Booleans to the same, zeroed places. */
    final MemorySegment eventInfo = library.arena().allocate(JAVA_DOUBLE, 4);

    private @Nullable MemorySegment savedState;

    NativeInstance(NativeLibrary library, UnpackedFmu fmu, long component) throws FmuFailure {
        super(library, fmu, component);
        freeInstance = library.function(
                fmu.version() > 1 ? "FreeInstance" : isSlave() ? "FreeSlaveInstance" : "FreeModelInstance");
    }

    /** FMI 1 has names of its own for co-simulation. */
    private boolean isSlave() {
        return fmu.version() == 1 && fmu.interfaceType() == InterfaceType.CO_SIMULATION;
    }

    @Override
    public void setUpExperiment(double start, double stop) throws FmuFailure {
        startTime = start;
        stopTime = stop;
    }

    /** Tells the FMU its times and its tolerance. */
    final void setUp(String suffix) throws FmuFailure {
        Function function = library.function(suffix);
        double tolerance = fmu.relativeTolerance();
        library.finish(
                function,
                FmiSignatures.setUp(library.begin(function), component, tolerance, startTime, stopTime),
                library.logs() ? "tolerance=" + tolerance + ", startTime=" + startTime + ", stopTime=" + stopTime : "");
    }

    @Override
    public void exitInitialization() throws FmuFailure {
        call("ExitInitializationMode");
    }

    @Override
    public void step(double time, double size) throws FmuFailure {
        if (ended) {
            throw FmuFailure.endedBy(library.name(), time);
        }
        if (doStep == null) {
            doStep = library.function("DoStep");
        }
        int status = FmiSignatures.doStep(library.begin(doStep), component, time, size, answer.address());
        if (library.logs()) {
            library.logResult("currentCommunicationPoint=" + time + ", communicationStepSize=" + size, status);
        }
        if (hasEnded(status)) {
            ended = true;
            double reached = endTime();
            if (!(reached >= time + size * (1 - 1e-6))) {
                throw FmuFailure.endedBy(library.name(), reached);
            }
        } else {
            library.check(doStep, status);
        }
    }

    void enterEventMode() throws FmuFailure {
        call("EnterEventMode");
    }

    /** One iteration of an event. Returns whether the model needs another. */
    boolean updateDiscreteStates() throws FmuFailure {
        long at = eventInfo.fill((byte) 0).address();
        String update = fmu.version() == 2 ? "NewDiscreteStates" : "UpdateDiscreteStates";
        callWith(update, "", component, at, at + 4, at + 8, at + 12, at + 16, at + EVENT_TIME);
        ended |= eventInfo.get(JAVA_INT, TERMINATE_FLAG) != 0;
        boolean timed = eventInfo.get(JAVA_INT, HAS_EVENT_TIME_FLAG) != 0;
        nextEventTime = timed ? eventInfo.get(JAVA_DOUBLE, EVENT_TIME) : Double.POSITIVE_INFINITY;
        return eventInfo.get(JAVA_INT, 0) != 0;
    }

    /** Whether the model ended the run in the step that gave this status. */
    boolean hasEnded(int status) throws FmuFailure {
        return false;
    }

    /** When it did so; NaN if it cannot tell. */
    double endTime() throws FmuFailure {
        return Double.NaN;
    }

    @Override
    public final void terminate() throws FmuFailure {
        call(isSlave() ? "TerminateSlave" : "Terminate");
    }

    @Override
    public final byte[] saveState() throws FmuFailure {
        MemorySegment handle = library.arena().allocate(JAVA_LONG);
        MemorySegment size = library.arena().allocate(JAVA_LONG);
        call("Get" + stateWord(), handle.address(), 0, 0);
        call("Serialized" + stateWord() + "Size", handle.get(JAVA_LONG, 0), size.address(), 0);
        if (Long.compareUnsigned(size.get(JAVA_LONG, 0), MOST_STATE_BYTES) > 0) {
            throw new FmuFailure("the state of " + library.name() + " is too large to keep");
        }
        MemorySegment bytes = library.arena().allocate(size.get(JAVA_LONG, 0), Long.BYTES);
        call("Serialize" + stateWord(), handle.get(JAVA_LONG, 0), bytes.address(), bytes.byteSize());
        call("Free" + stateWord(), handle.address(), 0, 0);
        return bytes.toArray(JAVA_BYTE);
    }

    @Override
    public final void restoreState(byte[] state) throws FmuFailure {
        MemorySegment handle = library.arena().allocate(JAVA_LONG);
        MemorySegment bytes = library.arena().allocate(state.length, Long.BYTES).copyFrom(MemorySegment.ofArray(state));
        String verb = fmu.version() == 2 ? "DeSerialize" : "Deserialize";
        call(verb + stateWord(), bytes.address(), state.length, handle.address());
        call("Set" + stateWord(), handle.get(JAVA_LONG, 0), 0, 0);
        call("Free" + stateWord(), handle.address(), 0, 0);
    }

    @Override
    public final void mark() throws FmuFailure {
        if (savedState == null) {
            savedState = library.arena().allocate(JAVA_LONG);
        }
        call("Get" + stateWord(), savedState.address(), 0, 0);
    }

    @Override
    public final void rollBack() throws FmuFailure {
        call("Set" + stateWord(), Objects.requireNonNull(savedState).get(JAVA_LONG, 0), 0, 0);
        ended = false;
    }

    @Override
    public final Slopes slopes(List<Variable> inputs) {
        int[] handles = inputs.stream().mapToInt(Variable::valueReference).toArray();
        long references = library.arena().allocateFrom(JAVA_INT, handles).address();
        long orders = library.arena()
                .allocateFrom(JAVA_INT, Arrays.stream(handles).map(_ -> 1).toArray())
                .address();
        MemorySegment values = library.arena().allocate(JAVA_DOUBLE, handles.length);
        return slopes -> {
            values.copyFrom(MemorySegment.ofArray(slopes));
            return ended
                    || (library.has("SetRealInputDerivatives")
                            && attempt(
                                    "SetRealInputDerivatives",
                                    component,
                                    references,
                                    handles.length,
                                    orders,
                                    values.address()));
        };
    }

    private String stateWord() {
        return fmu.version() == 2 ? "FMUstate" : "FMUState";
    }

    @Override
    public final void setText(Variable variable, String text) throws FmuFailure {
        transfer(List.of(variable)).write(new double[][] {{library.texts.indexOf(text)}}, 0);
    }

    @Override
    public Transfer transfer(List<Variable> variables) throws FmuFailure {
        return variables.getFirst().type() == Variable.Type.STRING
                ? new TextTransfer(this, variables)
                : new NativeTransfer(this, variables);
    }

    @Override
    public void close() {
        if (!library.isCorrupt()) {
            freeSavedState();
            FmiSignatures.words(library.begin(freeInstance), component, 0, 0, 0, 0);
            library.logResult("", "");
        }
        library.close();
    }

    private void freeSavedState() {
        try {
            var _ = savedState != null && attempt("Free" + stateWord(), component, savedState.address());
        } catch (FmuFailure _) {
            // The run is over, and the instance is freed next.
        }
    }
}
