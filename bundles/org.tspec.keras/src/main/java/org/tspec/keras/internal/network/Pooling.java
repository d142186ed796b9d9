package org.tspec.keras.internal.network;

import java.util.Arrays;

/** The maximum or the mean of each channel under a window. Padding counts for neither. */
public record Pooling(SlidingWindow window, boolean maximum) implements Operation, Operation.Windowed {
    @Override
    public Pooling withWindow(SlidingWindow changed) {
        return new Pooling(changed, maximum);
    }

    @Override
    public Shape shapeAfter(Shape input) {
        return window.shapeAfter(input, window.channels(input));
    }

    @Override
    public int windowSize() {
        return window.size().size();
    }

    @Override
    public Batch apply(Batch input) {
        Shape shape = shapeAfter(input.shape());
        int channels = window.channels(shape);
        float[][] rows = new float[shape.size()][];
        for (int place = 0; place < rows.length / channels; place++) {
            int[] covered = Arrays.stream(window.covered(input.shape(), place))
                    .filter(index -> index != SlidingWindow.OUTSIDE)
                    .toArray();
            float[][] pool = new float[covered.length][];
            for (int channel = 0; channel < channels; channel++) {
                for (int tap = 0; tap < pool.length; tap++) {
                    pool[tap] = input.rows()[window.row(input.shape(), covered[tap], channel)];
                }
                rows[window.row(shape, place, channel)] = maximum ? RowArithmetic.max(pool) : RowArithmetic.mean(pool);
            }
        }
        return new Batch(shape, rows);
    }
}
