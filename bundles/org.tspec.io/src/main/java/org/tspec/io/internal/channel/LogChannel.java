package org.tspec.io.internal.channel;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A column of a binary file.
 *
 * @param name with the structures that it lies in
 * @param shortName what users may call it as long as no other channel has that name
 * @param held whether its values are states, between which there is none
 * @param labels the texts that the file gives some of its values
 * @param refusal why it cannot be read; null if it can
 */
public record LogChannel(
        String name,
        String shortName,
        String unit,
        boolean held,
        Map<Double, String> labels,
        @Nullable Refusal refusal) {

    /** {@code cause} follows the channel's name, as in "holds text". */
    public record Refusal(String cause, String cure) {}

    public static LogChannel of(String name, String shortName, String unit, boolean held) {
        return new LogChannel(name, shortName, unit, held, Map.of(), null);
    }

    public static LogChannel refused(String name, String shortName, String cause, String cure) {
        return new LogChannel(name, shortName, "", false, Map.of(), new Refusal(cause, cure));
    }
}
