package org.tspec.ui.internal.results;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.Verdict;

/** Where a job, a case or an expectation stands: a verdict, or the reason that it has none. */
public enum ResultStatus {
    /** A group or an item which is not judged. */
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

    static ResultStatus of(@Nullable Verdict verdict) {
        return switch (verdict) {
            case null -> UNJUDGED;
            case COMPLETED -> COMPLETED;
            case PASSED -> PASSED;
            case UNTESTED -> UNTESTED;
            case FAILED -> FAILED;
            case ERROR -> ERROR;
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
