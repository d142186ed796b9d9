package org.tspec.cli.internal;

import java.io.PrintWriter;
import java.util.regex.Pattern;

/**
 * Where the command prints: results to {@code out}, progress and problems to {@code err}.
 *
 * @param columns the width of {@code err} if it is a terminal (0 if unknown); negative if it is none
 */
public record Terminal(PrintWriter out, PrintWriter err, int columns) {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\t\\n]]");

    boolean isInteractive() {
        return columns >= 0;
    }

    /** Keeps a spec's text or an FMU's log from steering the terminal. */
    static String printable(String text) {
        return CONTROL.matcher(text).replaceAll("?");
    }
}
