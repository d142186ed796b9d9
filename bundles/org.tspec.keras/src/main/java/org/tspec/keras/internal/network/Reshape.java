package org.tspec.keras.internal.network;

import java.util.Arrays;

/**
 * The same values in another shape, of which one axis may be open.
 *
 * @param channelsToEnd whether the first axis becomes the last beforehand, as when channels that come first are
 *     flattened
 */
public record Reshape(Shape target, boolean channelsToEnd) implements Operation {
    @Override
    public Shape shapeAfter(Shape input) {
        Shape shape = target.resolvedFor(input.size());
        ShapeMismatchException.unless(shape.size() == input.size(), "values that fill " + target, input);
        return shape;
    }

    @Override
    public Batch apply(Batch input) {
        float[][] rows = input.rows().clone();
        if (channelsToEnd && input.shape().rank() > 1) {
            int channels = input.shape().axis(0);
            Arrays.setAll(rows, row -> input.rows()[row % channels * (rows.length / channels) + row / channels]);
        }
        return new Batch(shapeAfter(input.shape()), rows);
    }
}
