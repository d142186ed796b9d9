package org.tspec.keras.internal.network;

/** Passes its input on: a dropout outside training, or a layer that is only an activation. */
public record Identity() implements Operation {
    @Override
    public Shape shapeAfter(Shape input) {
        return input;
    }

    @Override
    public Batch apply(Batch input) {
        return input;
    }
}
