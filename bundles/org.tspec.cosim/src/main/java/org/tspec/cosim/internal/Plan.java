package org.tspec.cosim.internal;

import java.io.Serializable;
import java.util.List;
import org.tspec.cosim.StartValue;
import org.tspec.fmi.UnpackedFmu;
import org.tspec.fmi.Variable;

/**
 * What a worker needs to simulate a system, sent to it once.
 *
 * @param inputs the names of the input columns, in the order in which they are sent
 * @param outputs likewise for the columns that come back
 */
public record Plan(List<Unit> units, List<String> inputs, List<String> outputs, long timeoutNanos)
        implements Serializable {
    /** One instance, unpacked.  */
    public record Unit(
            String name, UnpackedFmu fmu, List<StartValue> startValues, List<Link> inputs, List<Link> outputs)
            implements Serializable {}

    /** A variable and the index of its column. */
    public record Link(Variable variable, int column) implements Serializable {}
}
