package org.tspec.core.simulation;

import java.io.Serializable;
import java.util.Map;
import java.util.function.IntConsumer;
import org.tspec.core.trace.Grid;

/**
 * The part of a stimulus that reacts: it sets inputs from the outputs so far, inside the worker. It is plain data, and
 * the same outputs always give the same inputs, so the inputs of a run can be worked out from its outputs.
 */
public interface Agent extends Serializable {
    /**
     * Begins a run.
     *
     * @param signals the column of each input and output; the inputs are the stimulus's, and may be overwritten
     * @return what to call with each row in turn, once its outputs are there and before its inputs are used
     */
    IntConsumer start(Grid grid, Map<String, double[]> signals);
}
