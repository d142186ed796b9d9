package org.tspec.localize.internal.mutation;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.tspec.localize.internal.network.Layer;

/**
 * What a mutant does to its layer.
 *
 * @param neuron the only one whose weights it changes
 * @param replacement builds the layers that take the original's place; on demand, as all at once may not fit in memory
 */
public record Change(String words, OptionalInt neuron, Supplier<List<Layer>> replacement) {
    public static Change ofLayer(String words, Supplier<Layer> changed) {
        return new Change(words, OptionalInt.empty(), () -> List.of(changed.get()));
    }
}
