package org.tspec.keras.internal.network;

import java.util.List;

/** What a layer does before its activation. */
public sealed interface Operation
        permits Convolution, Dense, Embedding, GlobalPooling, Identity, Normalization, Pooling, Recurrent, Reshape {
    /**
     * The shape of the result.
     *
     * @throws ShapeMismatchException if the operation cannot take this one
     */
    Shape shapeAfter(Shape input);

    /** The input has a shape that {@link #shapeAfter} takes. */
    Batch apply(Batch input);

    /** About how many multiplications one test takes. */
    default double multiplications(Shape input) {
        return input.size();
    }

    /** How many places its window has, if it has one. A pooling's is bounded by no weights. */
    default int windowSize() {
        return 0;
    }

    /** An operation whose neurons read its input, and can be mutated. */
    interface Weighted {
        List<Neuron> neurons();

        boolean biased();

        Operation withNeurons(List<Neuron> changed);
    }

    /** An operation that slides a window over its input. */
    interface Windowed {
        SlidingWindow window();

        Operation withWindow(SlidingWindow changed);
    }
}
