package org.tspec.keras.internal.network;

import java.util.List;

/**
 * Filters that slide over the input, a neuron each. The weights of each go by the window's places, and within a place by channel.
 *
 * @param groups channels and filters are divided into so many groups, which do not see each other
 */
public record Convolution(List<Neuron> neurons, boolean biased, SlidingWindow window, int groups)
        implements Operation, Operation.Weighted, Operation.Windowed {
    @Override
    public Convolution withNeurons(List<Neuron> changed) {
        return new Convolution(changed, biased, window, groups);
    }

    @Override
    public Convolution withWindow(SlidingWindow changed) {
        return new Convolution(neurons, biased, changed, groups);
    }

    /** With another size of kernel. Weights at its far edges are cut off, or zeros are added there. */
    public Convolution withKernel(Shape size) {
        int depth = depth();
        List<Neuron> resized = neurons.stream()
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
        return neurons.getFirst().inputs() / window.size().size();
    }

    @Override
    public Shape shapeAfter(Shape input) {
        ShapeMismatchException.unless(
                !neurons.isEmpty() && neurons.size() % groups == 0, "as many filters in each group", input);
        int channels = window.channels(input);
        Shape output = window.shapeAfter(input, neurons.size());
        ShapeMismatchException.unless(channels == depth() * groups, depth() * groups + " channels", input);
        return output;
    }

    @Override
    public double multiplications(Shape input) {
        return (double) shapeAfter(input).size() * neurons.getFirst().inputs();
    }

    @Override
    public Batch apply(Batch input) {
        Shape shape = shapeAfter(input.shape());
        float[][] rows = new float[shape.size()][];
        float[] zeros = new float[input.tests()];
        int perGroup = neurons.size() / groups;
        for (int place = 0; place < rows.length / neurons.size(); place++) {
            int[] covered = window.covered(input.shape(), place);
            for (int group = 0; group < groups; group++) {
                int first = group * perGroup;
                float[][] sums =
                        Neuron.sums(neurons.subList(first, first + perGroup), patch(input, covered, group, zeros));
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
