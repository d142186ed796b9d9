package org.tspec.keras.internal.network;

import java.util.Arrays;
import java.util.List;

/**
 * A cell run over the first axis, from a state of zeros. A masked step leaves the state as it is.
 *
 * @param sequences whether the output of every step is returned, in the order of the run, or only that of the last
 */
public record Recurrent(RecurrentCell cell, boolean sequences, boolean backwards)
        implements Operation, Operation.Weighted {
    public Recurrent with(RecurrentCell changed) {
        return new Recurrent(changed, sequences, backwards);
    }

    @Override
    public List<Neuron> neurons() {
        return cell.onInput();
    }

    @Override
    public boolean biased() {
        return cell.biased();
    }

    @Override
    public Recurrent withNeurons(List<Neuron> changed) {
        return with(cell.withNeurons(changed, cell.onState()));
    }

    @Override
    public Shape shapeAfter(Shape input) {
        int features = cell.onInput().getFirst().inputs();
        ShapeMismatchException.unless(
                input.rank() == 2 && input.last() == features, "time steps of " + features + " values", input);
        return sequences ? input.with(1, cell.units()) : Shape.of(cell.units());
    }

    @Override
    public double multiplications(Shape input) {
        return (double) input.axis(0) * cell.onInput().size() * (input.last() + cell.units());
    }

    @Override
    public Batch apply(Batch input) {
        Shape shape = shapeAfter(input.shape());
        float[][] rows = new float[shape.size()][];
        float[][] mask = input.mask();
        float[][] state = new float[cell.stateRows()][];
        Arrays.fill(state, new float[input.tests()]);
        int steps = input.positions();
        for (int done = 0; done < steps; done++) {
            int step = backwards ? steps - 1 - done : done;
            float[][] next = cell.next(input.vector(step), state);
            for (int row = 0; row < state.length; row++) {
                state[row] = mask == null ? next[row] : RowArithmetic.masked(mask[step], next[row], state[row]);
            }
            System.arraycopy(state, 0, rows, sequences ? done * cell.units() : 0, cell.units());
        }
        return new Batch(shape, rows, sequences ? mask : null);
    }
}
