package org.tspec.core.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a job found.
 *
 * @param message a remark on the job as a whole; always there when the verdict is error
 */
public record Findings(Verdict verdict, @Nullable String message, long simulations, Details details) {
    /** A job that could not be completed, and has nothing to show. */
    public static Findings error(String message, long simulations) {
        return new Findings(Verdict.ERROR, message, simulations, new Cases(List.of()));
    }
}
