package org.tspec.fmi;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/**
 * What an FMI 2.0 co-simulation FMU says of itself.
 *
 * @param modelIdentifier the name of its library
 * @param stepNanos the communication step of its default experiment, if it names one
 * @param variables by name, in the order of declaration
 * @param dependencies for each output that declares them, the names of the variables that it directly depends on
 */
public record ModelDescription(
        String modelIdentifier,
        String guid,
        OptionalLong stepNanos,
        Map<String, Variable> variables,
        Map<String, Set<String>> dependencies) {
    public ModelDescription {
        variables = Collections.unmodifiableMap(new LinkedHashMap<>(variables));
        dependencies = Map.copyOf(dependencies);
    }

    /** Whether setting an input may change an output at once. Where the FMU does not say, it may. */
    public boolean feedsThrough(Variable input, Variable output) {
        Set<String> declared = dependencies.get(output.name());
        return declared == null || declared.contains(input.name());
    }
}
