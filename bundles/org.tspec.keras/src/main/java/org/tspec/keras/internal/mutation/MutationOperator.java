package org.tspec.keras.internal.mutation;

import java.util.stream.Stream;
import org.tspec.keras.internal.network.Layer;

/**
 * The 22 classes of mutators of deepmufl, under its names. Those that a line of a Keras program stands for come first,
 * because of equally good mutants the first is offered as the repair.
 */
enum MutationOperator {
    ACT_FUNC_REP,
    REC_ACT_FUNC_REP,
    PADDING_REP,
    MATH_POOL_SZ,
    MATH_STRIDES,
    MATH_KERNEL_SZ,
    MATH_FILTERS,
    DEL_LAYER,
    DUP_LAYER,
    MATH_WEIGHT,
    MATH_BIAS,
    MATH_ACT_WEIGHT,
    MATH_WEIGHT_CONV,
    MATH_CONV_BIAS,
    MATH_LSTM_IN_WEIGHT,
    MATH_LSTM_FORGET_WEIGHT,
    MATH_LSTM_CELL_WEIGHT,
    MATH_LSTM_OUT_WEIGHT,
    MATH_LSTM_IN_BIAS,
    MATH_LSTM_FORGET_BIAS,
    MATH_LSTM_CELL_BIAS,
    MATH_LSTM_OUT_BIAS;

    /** None for a layer that it does not apply to. */
    Stream<LayerChange> changes(Layer layer, int kerasVersion) {
        var structure = new StructureChanges(layer, kerasVersion);
        var weights = new WeightChanges(layer);
        return switch (this) {
            case ACT_FUNC_REP -> structure.activations();
            case REC_ACT_FUNC_REP -> structure.gateActivations();
            case PADDING_REP -> structure.padding();
            case MATH_POOL_SZ -> structure.poolSizes();
            case MATH_STRIDES -> structure.strides();
            case MATH_KERNEL_SZ -> structure.kernelSizes();
            case MATH_FILTERS -> structure.filters();
            case DEL_LAYER -> structure.copies(0, "layer removed");
            case DUP_LAYER -> structure.copies(2, "layer repeated");
            case MATH_WEIGHT -> weights.ofEachNeuron(WeightChanges.Part.WEIGHTS);
            case MATH_BIAS -> weights.ofEachNeuron(WeightChanges.Part.BIAS);
            case MATH_ACT_WEIGHT -> weights.ofEachNeuron(WeightChanges.Part.RECURRENT_WEIGHTS);
            case MATH_WEIGHT_CONV -> weights.ofAllFilters(WeightChanges.Part.WEIGHTS);
            case MATH_CONV_BIAS -> weights.ofAllFilters(WeightChanges.Part.BIAS);
            case MATH_LSTM_IN_WEIGHT -> weights.ofGateWeights(0);
            case MATH_LSTM_FORGET_WEIGHT -> weights.ofGateWeights(1);
            case MATH_LSTM_CELL_WEIGHT -> weights.ofGateWeights(2);
            case MATH_LSTM_OUT_WEIGHT -> weights.ofGateWeights(3);
            case MATH_LSTM_IN_BIAS -> weights.ofGate(0, WeightChanges.Part.BIAS);
            case MATH_LSTM_FORGET_BIAS -> weights.ofGate(1, WeightChanges.Part.BIAS);
            case MATH_LSTM_CELL_BIAS -> weights.ofGate(2, WeightChanges.Part.BIAS);
            case MATH_LSTM_OUT_BIAS -> weights.ofGate(3, WeightChanges.Part.BIAS);
        };
    }
}
