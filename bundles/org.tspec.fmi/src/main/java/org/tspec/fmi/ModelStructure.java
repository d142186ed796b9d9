package org.tspec.fmi;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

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

    /** Whether the importer handles the events, given which capabilities an interface has. */
    boolean needsEventMode(InterfaceType type, Predicate<String> has) {
        // In co-simulation an event may divide a step, which not every FMU can.
        return type == InterfaceType.MODEL_EXCHANGE
                || !clocks.isEmpty()
                || (has.test("hasEventMode") && has.test("canHandleVariableCommunicationStepSize"));
    }
}
