package org.tspec.fmi.internal.binding;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tspec.fmi.ModelStructure;
import org.tspec.fmi.UnpackedFmu;
import org.tspec.fmi.internal.binding.NativeLibrary.Function;
import org.tspec.fmi.internal.solver.OdeProblem;

/** The functions of a model-exchange instance that a solver calls between events. */
final class ModelExchangeCalls implements OdeProblem<FmuFailure> {
    /** After the flag for a step event. FMI 1 and 3 write their one-byte Booleans to the same, zeroed places. */
    private static final int TERMINATE_FLAG = 4;

    final UnpackedFmu fmu;
    final NativeLibrary library;
    private final NativeComponent instance;
    private final int states;
    private final MemorySegment vector;
    private final MemorySegment seed;
    private final MemorySegment flags;
    private final long stateReferences;
    private final long derivativeReferences;
    private boolean hasDirectionalDerivatives;
    private FmiInstance.@Nullable InputCourse inputs;

    ModelExchangeCalls(NativeComponent instance) {
        this.instance = instance;
        library = instance.library;
        fmu = instance.fmu;
        ModelStructure structure = fmu.structure();
        states = structure.states();
        vector = library.arena().allocate(JAVA_DOUBLE, Math.max(states, structure.eventIndicators()));
        seed = library.arena().allocate(JAVA_DOUBLE, states);
        flags = library.arena().allocate(JAVA_INT, 2);
        stateReferences = references(structure.stateReferences());
        derivativeReferences = references(structure.derivativeReferences());
        hasDirectionalDerivatives = !structure.stateReferences().isEmpty()
                && (fmu.has("providesDirectionalDerivative") || fmu.has("providesDirectionalDerivatives"));
    }

    private long references(List<Integer> handles) {
        int[] values = handles.stream().mapToInt(Integer::intValue).toArray();
        return library.arena().allocateFrom(JAVA_INT, values).address();
    }

    /** From now on, the inputs are set with each new time. */
    void follow(FmiInstance.InputCourse course) {
        inputs = course;
    }

    /** Returns false if the model discards the point. */
    boolean moveTo(double time, double[] values) throws FmuFailure {
        instance.setTime(time);
        if (inputs != null) {
            inputs.setAt(time);
        }
        MemorySegment.copy(values, 0, vector, JAVA_DOUBLE, 0, states);
        return exchange("SetContinuousStates", states);
    }

    @Override
    public boolean derivatives(double time, double[] values, double[] result) throws FmuFailure {
        boolean usable = moveTo(time, values) && readDerivatives(result);
        for (double derivative : result) {
            usable &= Double.isFinite(derivative);
        }
        return usable;
    }

    /** Some FMUs declare the function and refuse it. They are not asked again. */
    @Override
    public boolean directionalDerivatives(double[] direction, double[] result) throws FmuFailure {
        hasDirectionalDerivatives = hasDirectionalDerivatives && library.has("GetDirectionalDerivative");
        if (hasDirectionalDerivatives) {
            MemorySegment.copy(direction, 0, seed, JAVA_DOUBLE, 0, states);
            long count = fmu.structure().stateReferences().size();
            long[] words = {
                instance.component,
                derivativeReferences,
                count,
                stateReferences,
                count,
                seed.address(),
                fmu.version() == 2 ? vector.address() : states,
                vector.address(),
                states
            };
            hasDirectionalDerivatives = instance.attempt("GetDirectionalDerivative", words);
            MemorySegment.copy(vector, JAVA_DOUBLE, 0, result, 0, states);
        }
        return hasDirectionalDerivatives;
    }

    /** Returns false if the model discards the point. */
    boolean readDerivatives(double[] target) throws FmuFailure {
        return read(fmu.version() < 3 ? "GetDerivatives" : "GetContinuousStateDerivatives", target, states);
    }

    void readStates(double[] target) throws FmuFailure {
        require("GetContinuousStates", target, states);
    }

    void readNominals(double[] target) throws FmuFailure {
        require(fmu.version() == 1 ? "GetNominalContinuousStates" : "GetNominalsOfContinuousStates", target, states);
    }

    void readIndicators(double[] target) throws FmuFailure {
        require("GetEventIndicators", target, fmu.structure().eventIndicators());
    }

    private void require(String suffix, double[] target, int count) throws FmuFailure {
        if (!read(suffix, target, count)) {
            library.check(library.function(suffix), NativeLibrary.DISCARD);
        }
    }

    private boolean read(String suffix, double[] target, int count) throws FmuFailure {
        boolean accepted = exchange(suffix, count);
        MemorySegment.copy(vector, JAVA_DOUBLE, 0, target, 0, count);
        return accepted;
    }

    /** An FMU without states or indicators may lack their functions. */
    private boolean exchange(String suffix, int count) throws FmuFailure {
        if (count == 0) {
            return true;
        }
        Function function = library.function(suffix);
        int status = FmiSignatures.words(library.begin(function), instance.component, vector.address(), count, 0, 0);
        if (library.logs()) {
            library.logResult("values=" + Arrays.toString(Arrays.copyOf(vector.toArray(JAVA_DOUBLE), count)), status);
        }
        if (status == NativeLibrary.DISCARD) {
            return false;
        }
        library.check(function, status);
        return true;
    }

    /** Tells the model that the solver keeps the current point. Returns whether it asks for an event, or ends the run. */
    boolean completeStep() throws FmuFailure {
        long at = flags.fill((byte) 0).address();
        instance.call("CompletedIntegratorStep", fmu.version() == 1 ? at : 1, at, at + TERMINATE_FLAG);
        instance.ended |= flags.get(JAVA_INT, TERMINATE_FLAG) != 0;
        return flags.get(JAVA_INT, 0) != 0 || instance.ended;
    }

    void enterContinuousTime() throws FmuFailure {
        if (fmu.version() > 1) {
            instance.call("EnterContinuousTimeMode");
        }
    }
}
