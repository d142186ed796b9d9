package org.tspec.localize.internal.mutation;

import java.util.Arrays;
import java.util.List;
import org.tspec.localize.internal.network.Misfit;
import org.tspec.localize.internal.network.Network;

/**
 * A network with one small change.
 *
 * @param layer the index of the layer that is changed
 */
public record Mutant(int layer, Change change) {
    /** All of one layer, in the order of the mutators. */
    public static List<Mutant> of(Network network, int layer) {
        return Arrays.stream(Mutator.values())
                .flatMap(mutator -> mutator.changes(network.layers().get(layer), network.kerasVersion()))
                .map(change -> new Mutant(layer, change))
                .toList();
    }

    /** Whether its layers still fit each other, and its output the labels. */
    boolean fits(Network original) {
        try {
            return change.neuron().isPresent()
                    || original.replacing(layer, change.replacement().get())
                            .output()
                            .equals(original.output());
        } catch (Misfit _) {
            return false;
        }
    }
}
