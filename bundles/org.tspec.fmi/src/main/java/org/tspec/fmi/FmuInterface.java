package org.tspec.fmi;

import java.util.List;
import java.util.Optional;
import org.tspec.core.trace.StepSize;

/**
 * One interface of an FMU.
 *
 * @param modelIdentifier the name of its library
 * @param capabilities the names of the flags that are true, as the FMU spells them and in its order
 * @param fixedStep the step of the FMU's own solver, if it declares one
 * @param sourceFiles the C files that an FMI 2.0 description lists, relative to the sources folder
 */
public record FmuInterface(
        String modelIdentifier, List<String> capabilities, Optional<StepSize> fixedStep, List<String> sourceFiles) {
    public FmuInterface {
        capabilities = List.copyOf(capabilities);
        sourceFiles = List.copyOf(sourceFiles);
    }

    /** Whether a flag is true. FMI versions differ in the case of some names, which is therefore ignored. */
    public boolean has(String capability) {
        return capabilities.stream().anyMatch(capability::equalsIgnoreCase);
    }
}
