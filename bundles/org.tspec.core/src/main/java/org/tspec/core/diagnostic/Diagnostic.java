package org.tspec.core.diagnostic;

import org.jspecify.annotations.Nullable;

/**
 * One problem with a user's input.
 *
 * @param code names the kind of problem, and stays the same when the wording changes
 * @param position null where no place in a file is to blame, as with a flag
 * @param message the cause
 * @param hint the cure
 */
public record Diagnostic(
        Severity severity, String code, @Nullable SourcePosition position, String message, String hint) {
    /** An error stops a run before it starts; a warning does not. */
    public enum Severity {
        ERROR,
        WARNING
    }

    public boolean isError() {
        return severity == Severity.ERROR;
    }
}
