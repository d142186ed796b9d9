package org.tspec.core.result;

import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Numbers;

/**
 * The judgement on one requirement.
 *
 * @param formula the requirement as the spec spells it
 * @param robustness the margin, in the unit of what was compared; null if nothing was judged
 * @param violationTime the first moment, in seconds, to which a failure can be pinned
 * @param message why it did not pass
 */
public record ExpectationResult(
        String name,
        String formula,
        Verdict verdict,
        @Nullable Double robustness,
        @Nullable Double violationTime,
        @Nullable String message) {
    /** The name, the verdict, the robustness and the message, for the terminal and for CI. */
    public String sentence() {
        return '"' + name + "\" " + verdict.label()
                + (robustness == null ? "" : " (robustness " + Numbers.brief(robustness) + ")")
                + (message == null ? "" : ": " + message);
    }
}
