package org.tspec.keras.internal.network;

import java.util.List;

/**
 * Filters that slide over the input. The weights of each go by the window's places, and within a place by channel.
 *
 * @param groups channels and filters are dealt into so many groups, which do not see each other
 */
public record Convolution(List<Neuron> filters, boolean biased, SlidingWindow window, int groups) implements Operation {
    public Convolution with(List<Neuron> changed) {
        return new Convolution(changed, biased, window, groups);
    }

    public Convolution with(SlidingWindow changed) {
        return new Convolution(filters, biased, changed, groups);
    }

    /** With another size of kernel. Weights at its far edges are cut off, or zeros are added there. */
    public Convolution withKernel(Shape size) {
        int depth = depth();
        List<Neuron> resized = filters.stream()
                .map(filter -> {
                    float[] weights = new float[size.size() * depth];
                    for (int index = 0; index < weights.length; index++) {
                        int tap = formerTap(index / depth, size);
                        weights[index] = tap == SlidingWindow.OUTSIDE ? 0 : filter.weight(tap * depth + index % depth);
                    }
                    return new Neuron(weights, filter.bias());
                })
                .toList();
        return new Convolution(resized, biased, window.withSize(size), groups);
    }

    private int formerTap(int tap, Shape size) {
        int row = tap / size.last();
        int column = tap % size.last();
        int columns = window.size().last();
        return column < columns && row < window.size().size() / columns
                ? row * columns + column
                : SlidingWindow.OUTSIDE;
    }

    /** How many channels a filter reads. */
    private int depth() {
        return filters.getFirst().inputs() / window.size().size();
    }

    @Override
    public Shape shapeAfter(Shape input) {
        ShapeMismatchException.unless(
                !filters.isEmpty() && filters.size() % groups == 0, "as many filters in each group", input);
        int channels = window.channels(input);
        Shape output = window.shapeAfter(input, filters.size());
        ShapeMismatchException.unless(channels == depth() * groups, depth() * groups + " channels", input);
        return output;
    }

    @Override
    public double work(Shape input) {
        return (double) shapeAfter(input).size() * filters.getFirst().inputs();
    }

    @Override
    public Batch apply(Batch input) {
        Shape shape = shapeAfter(input.shape());
        float[][] rows = new float[shape.size()][];
        float[] zeros = new float[input.tests()];
        int perGroup = filters.size() / groups;
        for (int place = 0; place < rows.length / filters.size(); place++) {
            int[] covered = window.covered(input.shape(), place);
            for (int group = 0; group < groups; group++) {
                int first = group * perGroup;
                float[][] sums =
                        Neuron.sums(filters.subList(first, first + perGroup), patch(input, covered, group, zeros));
                for (int filter = 0; filter < perGroup; filter++) {
                    rows[window.row(shape, place, first + filter)] = sums[filter];
                }
            }
        }
        return new Batch(shape, rows);
    }

    private float[][] patch(Batch input, int[] covered, int group, float[] zeros) {
        int depth = depth();
        float[][] patch = new float[covered.length * depth][];
        for (int index = 0; index < patch.length; index++) {
            int place = covered[index / depth];
            patch[index] = place == SlidingWindow.OUTSIDE
                    ? zeros
                    : input.rows()[window.row(input.shape(), place, group * depth + index % depth)];
        }
        return patch;
    }
}
