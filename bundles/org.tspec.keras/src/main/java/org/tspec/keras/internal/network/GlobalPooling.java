package org.tspec.keras.internal.network;

import java.util.Arrays;
import java.util.Collections;

/**
 * The maximum or the mean of each whole channel. A mean over time leaves out masked steps.
 *
 * @param axes how many there are besides the channels
 * @param keepAxes whether those stay, with an extent of 1
 */
public record GlobalPooling(int axes, boolean maximum, boolean channelsFirst, boolean keepAxes) implements Operation {
    @Override
    public Shape shapeAfter(Shape input) {
        ShapeMismatchException.unless(input.rank() == axes + 1, axes + 1 + " axes", input);
        int channelAxis = channelsFirst ? 0 : axes;
        return keepAxes
                ? new Shape(Collections.nCopies(axes + 1, 1)).with(channelAxis, input.axis(channelAxis))
                : Shape.of(input.axis(channelAxis));
    }

    public boolean usesMask() {
        return !maximum && axes == 1;
    }

    @Override
    public Batch apply(Batch input) {
        Shape shape = shapeAfter(input.shape());
        float[][] rows = new float[shape.size()][];
        float[][] pool = new float[input.rows().length / rows.length][];
        float[][] mask = usesMask() ? input.mask() : null;
        for (int channel = 0; channel < rows.length; channel++) {
            for (int place = 0; place < pool.length; place++) {
                pool[place] =
                        input.rows()[channelsFirst ? channel * pool.length + place : place * rows.length + channel];
            }
            if (mask == null) {
                rows[channel] = maximum ? RowArithmetic.max(pool) : RowArithmetic.mean(pool);
            } else {
                Arrays.setAll(pool, step -> RowArithmetic.times(pool[step], mask[step]));
                rows[channel] = RowArithmetic.sum(pool);
                RowArithmetic.divide(rows[channel], RowArithmetic.sum(mask));
            }
        }
        return new Batch(shape, rows);
    }
}
