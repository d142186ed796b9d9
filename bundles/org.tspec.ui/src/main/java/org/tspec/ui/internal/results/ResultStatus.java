package org.tspec.ui.internal.results;

import java.util.Locale;

/** Where a job, a case or an expectation stands: a verdict, or the reason that it has none. */
public enum ResultStatus {
    /** A group or an exhibit, which is not judged. */
    UNJUDGED,
    WAITING,
    RUNNING,
    STOPPED,
    /** It ran and had nothing to judge. */
    COMPLETED,
    PASSED,
    UNTESTED,
    FAILED,
    ERROR;

    /** A verdict that a later release may add counts as an error, never as a pass. */
    static ResultStatus ofVerdict(String verdict) {
        return switch (verdict) {
            case "" -> UNJUDGED;
            case "completed" -> COMPLETED;
            case "passed" -> PASSED;
            case "untested" -> UNTESTED;
            case "failed" -> FAILED;
            default -> ERROR;
        };
    }

    public boolean isVerdict() {
        return compareTo(COMPLETED) >= 0;
    }

    /** Whether it calls for the user's attention, and for another run. */
    public boolean isBad() {
        return this == UNTESTED || this == FAILED || this == ERROR || this == STOPPED;
    }

    public String label() {
        return this == UNJUDGED ? "" : name().toLowerCase(Locale.ROOT);
    }
}
