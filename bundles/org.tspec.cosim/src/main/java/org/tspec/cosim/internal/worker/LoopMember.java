package org.tspec.cosim.internal.worker;

import java.util.Arrays;
import org.tspec.fmi.UnpackedFmu;
import org.tspec.fmi.internal.binding.FmiInstance;
import org.tspec.fmi.internal.binding.FmuFailure;

/** An instance in an algebraic loop, with what has been seen of its answers. */
final class LoopMember {
    final CoupledInstance instance;

    /** Whether it answers by repeating its step from a saved state. Any other answers without a step. */
    final boolean repeats;

    private final FmiInstance fmu;
    private double[] tried = new double[0];
    private boolean hasStepped;
    private boolean wasAsked;
    private boolean answered;
    private boolean movedInStep;

    LoopMember(CoupledInstance instance) {
        this.instance = instance;
        fmu = instance.setup().fmu();
        UnpackedFmu kind = instance.unit().fmu();
        repeats = !kind.hasEventMode() && kind.has("canGetAndSetFMUState");
    }

    /** Takes the step from a row, unless the passes will. */
    void beginStep(int row) throws FmuFailure {
        hasStepped = false;
        if (repeats) {
            fmu.mark();
        } else {
            double[] before = outputs();
            instance.advance(row);
            movedInStep |= !Arrays.equals(before, outputs());
        }
    }

    /** Computes its outputs for what its connections give now. That is no event. */
    void answer(int row) throws FmuFailure {
        instance.takeConnectedInputs(row);
        if (repeats) {
            if (hasStepped) {
                fmu.rollBack();
                instance.inputs().forgetWritten();
            }
            hasStepped = true;
            instance.advance(row);
            return;
        }
        double[] earlier = tried;
        tried = instance.inputs().values();
        double[] before = outputs();
        instance.inputs().vary();
        instance.readOutputs();
        wasAsked |= earlier.length > 0 && !Arrays.equals(earlier, tried);
        answered |= !Arrays.equals(before, outputs());
    }

    /** Makes an event of the inputs that it has answered last. */
    void commit() throws FmuFailure {
        fmu.raiseEvent();
        fmu.handleEvent();
    }

    /** Whether its outputs have changed in its steps, and never with its inputs. */
    boolean seemsNotToAnswer() {
        return !instance.unit().fmu().hasEventMode() && wasAsked && movedInStep && !answered;
    }

    private double[] outputs() {
        return instance.unit().connected().stream()
                .mapToDouble(output -> instance.outputCell(output)[0])
                .toArray();
    }
}
