package org.tspec.keras.internal.mutation;

import java.util.Arrays;
import java.util.List;
import org.tspec.keras.internal.network.SequentialNetwork;
import org.tspec.keras.internal.network.ShapeMismatchException;

/**
 * A network with one small change.
 *
 * @param layer the index of the layer that is changed
 */
public record NetworkMutant(int layer, LayerChange change) {
    /** All of one layer, in the order of the mutation operators. */
    public static List<NetworkMutant> of(SequentialNetwork network, int layer) {
        return Arrays.stream(MutationOperator.values())
                .flatMap(operator -> operator.changes(network.layers().get(layer), network.kerasVersion()))
                .map(change -> new NetworkMutant(layer, change))
                .toList();
    }

    /** Whether its layers still fit each other, and its output the labels. */
    boolean fits(SequentialNetwork original) {
        try {
            return change.neuron().isPresent()
                    || original.replacing(layer, change.replacement().get())
                            .output()
                            .equals(original.output());
        } catch (ShapeMismatchException _) {
            return false;
        }
    }
}
