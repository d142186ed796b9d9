package org.tspec.cosim.internal;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.Agent;
import org.tspec.core.simulation.Rewiring;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Trace;
import org.tspec.core.trace.Waveform;
import org.tspec.cosim.StartValue;
import org.tspec.cosim.SystemModel;
import org.tspec.fmi.Variable;

/**
 * One simulation as a worker is asked for it.
 *
 * @param owner tells the simulators apart: what one has left in a process must never reach another
 * @param sharedRows after how many rows it starts from a snapshot; 0 for none
 */
public record WorkerRequest(long owner, Freshness freshness, Trace inputs, Overrides overrides, int sharedRows)
        implements Serializable {
    /** What a request asks of its worker. Nobody can choose which worker it meets, so it must say. */
    enum Freshness {
        /** The process may have what the owner's earlier simulations left. */
        ANY,
        /** The process is new, or was shown to be as good as new. */
        CLEAN,
        /** The process is new. */
        NEW,
        /** The process has run a simulation of the owner. */
        USED
    }

    /**
     * What differs from the plan in this simulation alone.
     *
     * @param waveforms of the inputs that some unit can follow within its steps
     * @param texts those that the input columns refer to
     */
    public record Overrides(
            List<WorkerPlan.Setting> settings,
            Map<String, Rewiring> rewirings,
            @Nullable Agent agent,
            Map<String, Waveform> waveforms,
            List<String> texts)
            implements Serializable {
        public static final Overrides NONE = new Overrides(List.of(), Map.of(), null, Map.of(), List.of());
    }

    static Overrides overridesOf(Stimulus stimulus, SystemModel system) {
        List<WorkerPlan.Setting> settings = stimulus.parameters().entrySet().stream()
                .map(parameter -> setting(parameter.getKey(), parameter.getValue(), system))
                .toList();
        var waveforms = new HashMap<String, Waveform>();
        system.instances().stream()
                .filter(instance -> instance.fmu().takesWaveforms())
                .flatMap(instance -> instance.inputs().keySet().stream())
                .forEach(name -> stimulus.inputs().waveform(name).ifPresent(waveform -> waveforms.put(name, waveform)));
        return new Overrides(
                settings,
                stimulus.rewirings(),
                stimulus.agent(),
                waveforms,
                stimulus.inputs().texts());
    }

    private static WorkerPlan.Setting setting(String name, double value, SystemModel system) {
        for (SystemModel.Instance instance : system.instances()) {
            String prefix = instance.name() + ".";
            Variable variable = name.startsWith(prefix)
                    ? instance.fmu().description().variables().get(name.substring(prefix.length()))
                    : null;
            if (variable != null) {
                return new WorkerPlan.Setting(instance.name(), new StartValue.Numeric(variable, value));
            }
        }
        throw new IllegalArgumentException("the system has no variable " + name);
    }

    /** The variables that it sets. A value may outlive its instance, unless the next simulation sets it again. */
    Set<String> overriddenNames() {
        return overrides.settings().stream()
                .map(setting ->
                        setting.unit() + "." + setting.value().variable().name())
                .collect(Collectors.toSet());
    }
}
