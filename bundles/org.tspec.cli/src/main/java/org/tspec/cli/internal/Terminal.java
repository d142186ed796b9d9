package org.tspec.cli.internal;

import java.io.PrintWriter;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.text.Printable;

/**
 * Where the command prints: results to {@code out}, progress and problems to {@code err}.
 *
 * @param columns the width of {@code err} if it is a terminal (0 if unknown); negative if it is none
 */
public record Terminal(PrintWriter out, PrintWriter err, int columns) {
    boolean isInteractive() {
        return columns >= 0;
    }

    /** Prints a result. A spec's text or an FMU's log in it cannot steer the terminal. */
    void println(String line) {
        out.println(Printable.of(line));
    }

    void report(Diagnostic diagnostic) {
        diagnostic.lines().forEach(line -> err.println(Printable.of(line)));
    }

    /** Reports why a command could not be completed, and returns the exit status for that. */
    int incomplete(String cause, String hint) {
        report(new Diagnostic(Diagnostic.Severity.ERROR, "incomplete", null, cause, hint));
        return ExitStatus.INCOMPLETE;
    }
}
