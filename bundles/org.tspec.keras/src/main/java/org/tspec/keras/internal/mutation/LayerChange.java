package org.tspec.keras.internal.mutation;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.tspec.keras.internal.network.Layer;

/**
 * What a mutant does to its layer.
 *
 * @param description as the subject of a sentence
 * @param neuron the only one whose weights it changes
 * @param replacement builds the layers that take the original's place; on demand, as all at once may not fit in memory
 */
public record LayerChange(String description, OptionalInt neuron, Supplier<List<Layer>> replacement) {
    public static LayerChange ofLayer(String description, Supplier<Layer> changed) {
        return new LayerChange(description, OptionalInt.empty(), () -> List.of(changed.get()));
    }
}
