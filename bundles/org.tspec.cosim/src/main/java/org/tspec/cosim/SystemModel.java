package org.tspec.cosim;

import java.util.List;
import java.util.Map;
import org.tspec.core.simulation.Ports;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.Variable;

/**
 * A system of FMUs with every name resolved.
 *
 * @param timeoutNanos the wall time that one simulation may take
 */
public record SystemModel(Ports ports, List<Instance> instances, long timeoutNanos, Coupling coupling) {
    public SystemModel {
        instances = List.copyOf(instances);
    }

    /** A system without connections. */
    public SystemModel(Ports ports, List<Instance> instances, long timeoutNanos) {
        this(ports, instances, timeoutNanos, Coupling.NONE);
    }

    /**
     * One instance of an FMU.
     *
     * @param inputs its variables that are inputs of the system, by their names in the ports
     * @param outputs likewise for outputs
     */
    public record Instance(
            String name,
            FmuArchive fmu,
            List<StartValue> startValues,
            Map<String, Variable> inputs,
            Map<String, Variable> outputs) {}
}
