package org.tspec.fmi;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import org.tspec.core.trace.StepSize;

/**
 * What an FMU says of itself.
 *
 * @param fmiVersion as written, such as "2.0"
 * @param generationTool empty if it names none; likewise the model's {@code version} and {@code generationDateAndTime}
 * @param guid in FMI 3, the instantiation token
 * @param interfaces in the order of {@link InterfaceType}
 * @param startTime of its default experiment, in s; likewise {@code stopTime}
 * @param tolerance the relative tolerance of its default experiment
 * @param step the communication step of its default experiment, or else its fixed internal step
 * @param variables by name, in the order of declaration; each element of an array is a variable of its own
 * @param dependencies for each output that declares them, the variables that it directly depends on, all by {@link Variable#key}
 * @param warnings where the description breaks the standard, or declares what is left out here
 */
public record ModelDescription(
        String fmiVersion,
        String modelName,
        String description,
        String version,
        String generationTool,
        String generationDateAndTime,
        String guid,
        Map<InterfaceType, FmuInterface> interfaces,
        OptionalDouble startTime,
        OptionalDouble stopTime,
        OptionalDouble tolerance,
        Optional<StepSize> step,
        Map<String, Variable> variables,
        Map<String, Set<String>> dependencies,
        ModelStructure structure,
        List<String> warnings) {
    public ModelDescription {
        interfaces = Collections.unmodifiableMap(new TreeMap<>(interfaces));
        variables = Collections.unmodifiableMap(new LinkedHashMap<>(variables));
        dependencies = Map.copyOf(dependencies);
        warnings = List.copyOf(warnings);
    }

    /** 1, 2 or 3. */
    public int majorVersion() {
        return fmiVersion.charAt(0) - '0';
    }

    /** Whether setting an input may change an output at once. Where the FMU does not say, it may. */
    public boolean feedsThrough(Variable input, Variable output) {
        Set<String> declared = dependencies.get(output.key());
        return declared == null || declared.contains(input.key());
    }
}
