package org.tspec.localize.internal.scoring;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What may be blamed. Elements may overlap, as a layer and its neurons do.
 *
 * @param index as in the results
 * @param mutants its rows in the execution matrix
 */
public record Element(String name, String kind, @Nullable Integer index, List<Integer> mutants) {
    public Element {
        mutants = List.copyOf(mutants);
    }
}
