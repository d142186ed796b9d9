package org.tspec.cosim;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.SystemDefinition;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.ModelStructure;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Endpoint;

/**
 * A system of FMUs with every name resolved.
 *
 * @param timeoutNanos the wall time that one simulation may take
 */
public record SystemModel(Ports ports, List<Instance> instances, long timeoutNanos, Coupling coupling)
        implements SystemDefinition {
    public SystemModel {
        instances = List.copyOf(instances);
    }

    @Override
    public Map<String, Double> startValues() {
        var numbers = new HashMap<String, Double>();
        for (Instance instance : instances) {
            for (StartValue start : instance.startValues()) {
                if (start instanceof StartValue.Numeric(var variable, double value)) {
                    numbers.put(new Endpoint(instance.name(), variable).name(), value);
                }
            }
        }
        return numbers;
    }

    @Override
    public boolean hasSameStructure(SystemDefinition variant) {
        return variant instanceof SystemModel other && structure().equals(other.structure());
    }

    /** The same system without outputs. */
    public SystemModel withoutOutputs() {
        return withOutputs(List.of(), _ -> Map.of());
    }

    /** The same system with a further output, which shows a variable of one of its instances. */
    public SystemModel observing(String output, Endpoint shown) {
        var outputs = new ArrayList<>(ports.outputs());
        outputs.add(new Ports.Out(output, shown.variable().unit(), null));
        return withOutputs(outputs, instance -> {
            var variables = new HashMap<>(instance.outputs());
            if (instance.name().equals(shown.instance())) {
                variables.put(output, shown.variable());
            }
            return variables;
        });
    }

    private SystemModel withOutputs(List<Ports.Out> outputs, Function<Instance, Map<String, Variable>> variables) {
        return new SystemModel(
                new Ports(ports.step(), ports.startNanos(), ports.inputs(), outputs),
                instances.stream()
                        .map(one -> new Instance(
                                one.name(), one.fmu(), one.startValues(), one.inputs(), variables.apply(one)))
                        .toList(),
                timeoutNanos,
                coupling);
    }

    /** All that a sweep can change and a stimulus cannot. */
    private List<Object> structure() {
        List<StartValue> texts = instances.stream()
                .flatMap(instance -> instance.startValues().stream())
                .filter(StartValue.Text.class::isInstance)
                .toList();
        List<ModelStructure> structures = instances.stream()
                .map(instance -> instance.fmu().description().structure())
                .toList();
        return List.of(ports.step(), ports.startNanos(), timeoutNanos, coupling, texts, structures);
    }

    /**
     * One instance of an FMU.
     *
     * @param inputs by the name of an input in the ports, its variables that this input feeds
     * @param outputs by the name of an output, the variable that it shows
     */
    public record Instance(
            String name,
            FmuArchive fmu,
            List<StartValue> startValues,
            Map<String, List<Variable>> inputs,
            Map<String, Variable> outputs) {
        /** All its variables that inputs of the system feed. */
        public Stream<Endpoint> driven() {
            return inputs.values().stream().flatMap(List::stream).map(variable -> new Endpoint(name, variable));
        }
    }
}
