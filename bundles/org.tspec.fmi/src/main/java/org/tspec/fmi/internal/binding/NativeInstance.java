package org.tspec.fmi.internal.binding;

import java.util.ArrayList;
import java.util.List;
import org.tspec.fmi.InterfaceType;
import org.tspec.fmi.UnpackedFmu;
import org.tspec.fmi.Variable;

/** What FMI 2.0 and 3.0 instances have in common. */
abstract class NativeInstance extends NativeComponent implements FmiInstance {
    NativeInstance(NativeLibrary library, UnpackedFmu fmu, String instantiate, Object... arguments) throws FmuFailure {
        super(library, fmu, instantiate, arguments);
    }

    /** The relative tolerance that the FMU is told of; 0 for none. */
    final double tolerance() {
        return fmu.interfaceType() == InterfaceType.MODEL_EXCHANGE ? OdeSolver.tolerance(fmu) : fmu.tolerance();
    }

    final void setUp(String suffix, double startTime, double stopTime) throws FmuFailure {
        NativeLibrary.Function function = library.function(suffix);
        int status = FmiSignatures.setUp(library.begin(function), component, tolerance(), startTime, stopTime);
        if (library.logs()) {
            library.logResult(
                    "tolerance=" + tolerance() + ", startTime=" + startTime + ", stopTime=" + stopTime, status);
        }
        library.check(function, status);
    }

    /** Returns the status unchecked. */
    final int doStep(NativeLibrary.Function function, double time, double size, long answer) {
        int status = FmiSignatures.doStep(library.begin(function), component, time, size, answer);
        if (library.logs()) {
            library.logResult("currentCommunicationPoint=" + time + ", communicationStepSize=" + size, status);
        }
        return status;
    }

    /** Whether a model that ended the run at {@code reached} did so no earlier than the end of the step. */
    static boolean isComplete(double time, double size, double reached) {
        return reached >= time + size * (1 - 1e-6);
    }

    @Override
    public final void exitInitialization() throws FmuFailure {
        changeMode(library.function("ExitInitializationMode"));
    }

    @Override
    public final void terminate() throws FmuFailure {
        changeMode(library.function("Terminate"));
    }

    @Override
    public final byte[] saveState() throws FmuFailure {
        return new StateCalls(this).save();
    }

    @Override
    public final void restoreState(byte[] state) throws FmuFailure {
        new StateCalls(this).restore(state);
    }

    @Override
    public final void setText(Variable variable, String text) throws FmuFailure {
        new TextSetter(this, variable).set(text);
    }

    @Override
    public final Transfer transfer(List<Variable> variables) throws FmuFailure {
        var parts = new ArrayList<Transfer>();
        for (Variable.Storage storage :
                variables.stream().map(Variable::storage).distinct().toList()) {
            parts.add(new NativeTransfer(this, storage, variables));
        }
        return parts.size() == 1 ? parts.getFirst() : new Mixed(parts.toArray(Transfer[]::new));
    }

    /** Moves variables of several C types. */
    private static final class Mixed implements Transfer {
        private final Transfer[] parts;

        Mixed(Transfer[] parts) {
            this.parts = parts;
        }

        @Override
        public void write(double[][] columns, int row) throws FmuFailure {
            for (Transfer part : parts) {
                part.write(columns, row);
            }
        }

        @Override
        public void read(double[][] columns, int row) throws FmuFailure {
            for (Transfer part : parts) {
                part.read(columns, row);
            }
        }
    }
}
