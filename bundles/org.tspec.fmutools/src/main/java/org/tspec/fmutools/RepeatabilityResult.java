package org.tspec.fmutools;

/**
 * Whether an FMU runs and repeats on this machine.
 *
 * @param finding what was seen, with the end of the FMU's log on further lines if it failed
 * @param cure empty if nothing needs one, or if the finding has it
 */
public record RepeatabilityResult(Health health, String finding, String cure) {
    /** From best to worst. */
    public enum Health {
        REPEATS,
        DOES_NOT_REPEAT,
        FAILS
    }
}
