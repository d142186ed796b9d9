package org.tspec.keras.internal.network;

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
    default double work(Shape input) {
        return input.size();
    }

    /** How many places its window has, if it has one. A pooling's is bounded by no weights. */
    default int reach() {
        return 0;
    }
}
