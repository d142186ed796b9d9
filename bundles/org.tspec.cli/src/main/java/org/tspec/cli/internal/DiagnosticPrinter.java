package org.tspec.cli.internal;

import java.util.ArrayList;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.SourcePosition;

/** Prints a diagnostic as compilers do: the place and the cause, the line, an underline, and the cure. */
final class DiagnosticPrinter {
    /** Of a longer line, only so much around the place is shown. */
    private static final int WIDEST_LINE = 160;

    private DiagnosticPrinter() {}

    static void print(Diagnostic diagnostic, Terminal terminal) {
        SourcePosition position = diagnostic.position();
        var lines = new ArrayList<String>();
        lines.add((position == null ? "tspec" : position.toString())
                + (diagnostic.isError() ? ": error: " : ": warning: ")
                + diagnostic.message());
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
        if (!diagnostic.hint().isEmpty()) {
            lines.add("    hint: " + diagnostic.hint());
        }
        lines.forEach(line -> terminal.err().println(Terminal.printable(line)));
    }
}
