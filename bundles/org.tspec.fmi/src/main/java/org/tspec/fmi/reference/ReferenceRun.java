package org.tspec.fmi.reference;

import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** An experiment or a result that an FMU lists. */
public sealed interface ReferenceRun {
    String name();

    /**
     * One that can be run. Times are in seconds, and files are paths in the FMU's archive.
     *
     * @param parameters the text of each value, by the variable's name
     * @param results null if it only has to run to its end
     */
    record Usable(
            String name,
            OptionalDouble startTime,
            OptionalDouble stopTime,
            OptionalDouble stepSize,
            Map<String, String> parameters,
            @Nullable String stimuli,
            @Nullable String results)
            implements ReferenceRun {}

    /** One that is missing, broken or not supported. */
    record Unusable(String name, String reason) implements ReferenceRun {}
}
