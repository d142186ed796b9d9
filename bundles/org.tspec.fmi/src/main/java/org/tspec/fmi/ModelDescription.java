package org.tspec.fmi;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;

/**
 * What an FMI 2.0 co-simulation FMU says of itself.
 *
 * @param modelIdentifier the name of its library
 * @param stepNanos the communication step of its default experiment, if it names one
 * @param variables by name, in the order of declaration
 */
public record ModelDescription(
        String modelIdentifier, String guid, OptionalLong stepNanos, Map<String, Variable> variables) {
    public ModelDescription {
        variables = Collections.unmodifiableMap(new LinkedHashMap<>(variables));
    }
}
