package org.tspec.core.diagnostic;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One problem with a user's input.
 *
 * @param code names the kind of problem, and stays the same when the wording changes
 * @param position null where the problem has no place in a file, as with a flag
 * @param message the cause
 * @param hint the cure
 */
public record Diagnostic(
        Severity severity, String code, @Nullable SourcePosition position, String message, String hint) {
    /** Of a longer line, only so much around the place is shown. */
    private static final int WIDEST_LINE = 160;

    /** An error stops a run before it starts; a warning does not. */
    public enum Severity {
        ERROR,
        WARNING
    }

    public boolean isError() {
        return severity == Severity.ERROR;
    }

    /** As compilers print it: the place and the cause, the line, an underline, and the cure. */
    public List<String> lines() {
        var lines = new ArrayList<String>();
        lines.add((position == null ? "tspec" : position.toString())
                + (isError() ? ": error: " : ": warning: ")
                + message);
        if (position != null) {
            String line = position.lineText();
            int column = position.column() - 1;
            int from = line.length() <= WIDEST_LINE ? 0 : Math.max(0, column - WIDEST_LINE / 2);
            int to = Math.min(line.length(), from + WIDEST_LINE);
            lines.add("    " + line.substring(from, to));
            // Tabs stay tabs, so that the underline is in place however wide they are shown.
            lines.add("    " + line.substring(from, column).replaceAll("[^\t]", " ")
                    + "^".repeat(Math.max(1, Math.min(position.length(), to - column))));
        }
        if (!hint.isEmpty()) {
            lines.add("    hint: " + hint);
        }
        return lines;
    }
}
