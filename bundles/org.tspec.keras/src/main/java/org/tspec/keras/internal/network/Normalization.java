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
        int run = run(input.shape());
        Arrays.setAll(rows, row -> normalized(input, row, run));
        return input.withRows(rows);
    }

    /** Computes only the rows that differ from the original's. */
    Batch apply(Batch input, LayerOutput known) {
        float[][] rows = known.sums().rows().clone();
        int run = run(input.shape());
        for (int row = 0; row < rows.length; row++) {
            if (!input.sharesRowWith(known.input(), row)) {
                rows[row] = normalized(input, row, run);
            }
        }
        return input.withRows(rows);
    }

    /** How many rows in a row belong to one channel. */
    private int run(Shape shape) {
        return new Shape(shape.axes().subList(axis + 1, shape.rank())).size();
    }

    private float[] normalized(Batch input, int row, int run) {
        Channel channel = channels.get(row / run % channels.size());
        return RowArithmetic.rescaled(input.rows()[row], channel.mean(), channel.factor(), channel.offset());
    }
}
