package org.tspec.fmi;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What an importer must know of a model besides its variables, to integrate it and to handle its events.
 *
 * @param states the number of continuous states
 * @param stateReferences the value references of the states in their order; empty if the FMU does not tell them all
 * @param derivativeReferences likewise for their derivatives
 * @param initialUnknowns the value references of the clocked variables that can be read during initialisation
 * @param configuration the structural parameters that were given a value
 */
public record ModelStructure(
        int states,
        int eventIndicators,
        List<Integer> stateReferences,
        List<Integer> derivativeReferences,
        List<ModelClock> clocks,
        Set<Integer> initialUnknowns,
        Map<Variable, Double> configuration)
        implements Serializable {
    /** Of a model without states and clocks. */
    public static final ModelStructure NONE =
            new ModelStructure(0, 0, List.of(), List.of(), List.of(), Set.of(), Map.of());

    /** Whether the importer must handle the events. A co-simulation FMU without clocks handles its own. */
    boolean needsEventMode(InterfaceType type) {
        return type == InterfaceType.MODEL_EXCHANGE || !clocks.isEmpty();
    }
}
