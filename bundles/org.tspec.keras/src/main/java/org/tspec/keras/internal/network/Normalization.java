package org.tspec.keras.internal.network;

import java.util.Arrays;
import java.util.List;

/** A batch normalization outside training: each channel along an axis is shifted and scaled by what it has learned. */
public record Normalization(int axis, List<Channel> channels) implements Operation {
    /** Turns x into (x - mean) * factor + offset. */
    public record Channel(float mean, float factor, float offset) {}

    @Override
    public Shape shapeAfter(Shape input) {
        ShapeMismatchException.unless(
                axis < input.rank() && input.axis(axis) == channels.size(), channels.size() + " channels", input);
        return input;
    }

    @Override
    public Batch apply(Batch input) {
        float[][] rows = new float[input.rows().length][];
        int stride = stride(input.shape());
        Arrays.setAll(rows, row -> normalized(input, row, stride));
        return input.withRows(rows);
    }

    /** Computes only the rows that differ from the original's. */
    Batch apply(Batch input, LayerOutput cached) {
        float[][] rows = cached.sums().rows().clone();
        int stride = stride(input.shape());
        for (int row = 0; row < rows.length; row++) {
            if (!input.sharesRowWith(cached.input(), row)) {
                rows[row] = normalized(input, row, stride);
            }
        }
        return input.withRows(rows);
    }

    /** How many consecutive rows belong to one channel. */
    private int stride(Shape shape) {
        return new Shape(shape.axes().subList(axis + 1, shape.rank())).size();
    }

    private float[] normalized(Batch input, int row, int stride) {
        Channel channel = channels.get(row / stride % channels.size());
        return RowArithmetic.rescaled(input.rows()[row], channel.mean(), channel.factor(), channel.offset());
    }
}
