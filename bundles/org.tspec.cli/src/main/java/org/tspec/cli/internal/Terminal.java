package org.tspec.cli.internal;

import java.io.PrintWriter;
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

    /** Keeps a spec's text or an FMU's log from steering the terminal. */
    static String printable(String text) {
        return Printable.of(text);
    }
}
