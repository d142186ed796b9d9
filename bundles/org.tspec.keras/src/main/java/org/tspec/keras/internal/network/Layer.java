package org.tspec.keras.internal.network;

import java.util.List;

/**
 * One layer as Keras counts them.
 *
 * @param type its class in Keras, such as Dense
 * @param activation what follows the operation; linear for a recurrent layer, whose activations are inside its loop
 */
public record Layer(String name, String type, Operation operation, Activation activation) {
    public Layer with(Operation changed) {
        return new Layer(name, type, changed, activation);
    }

    public Layer with(Activation changed) {
        return new Layer(name, type, operation, changed);
    }

    /** Those that read the layer's input: units, filters, or the units of each gate. None in any other layer. */
    public List<Neuron> neurons() {
        return switch (operation) {
            case Dense dense -> dense.neurons();
            case Convolution convolution -> convolution.filters();
            case Recurrent recurrent -> recurrent.cell().onInput();
            default -> List.of();
        };
    }

    /** With as many other {@link #neurons}. */
    public Layer withNeurons(List<Neuron> changed) {
        return switch (operation) {
            case Dense dense -> with(new Dense(changed, dense.biased()));
            case Convolution convolution -> with(convolution.with(changed));
            case Recurrent recurrent ->
                with(recurrent.with(
                        recurrent.cell().withNeurons(changed, recurrent.cell().onState())));
            default -> throw new IllegalStateException(type + " has no neurons");
        };
    }

    LayerOutput apply(Batch input) {
        Batch sums = operation.apply(input);
        return new LayerOutput(this, input, sums, activation.apply(sums));
    }

    /** The step, with as much as possible taken over from what the original layer made of the original input. */
    @SuppressWarnings("ReferenceEquality") // A mutant shares what it has not changed.
    LayerOutput apply(Batch input, LayerOutput known) {
        boolean sameOperation = operation == known.layer().operation();
        boolean sameShape = input.shape().equals(known.input().shape());
        Batch sums;
        if (sameOperation && input.sharesAllWith(known.input())) {
            sums = known.sums();
        } else if (sameShape && operation instanceof Dense dense) {
            sums = dense.apply(input, known);
        } else if (sameShape && sameOperation && operation instanceof Normalization normalization) {
            sums = normalization.apply(input, known);
        } else {
            sums = operation.apply(input);
        }
        boolean rowByRow = activation.isElementwise()
                && activation.equals(known.layer().activation())
                && sums.shape().equals(known.sums().shape());
        return new LayerOutput(this, input, sums, rowByRow ? changedRows(sums, known) : activation.apply(sums));
    }

    private Batch changedRows(Batch sums, LayerOutput known) {
        float[][] rows = known.output().rows().clone();
        for (int row = 0; row < rows.length; row++) {
            if (!sums.sharesRowWith(known.sums(), row)) {
                rows[row] = activation.apply(sums.rows()[row]);
            }
        }
        return sums.withRows(rows);
    }
}
