package org.tspec.cli.internal;

import org.tspec.core.diagnostic.Diagnostic;

/** Prints a diagnostic to standard error. */
final class DiagnosticPrinter {
    private DiagnosticPrinter() {}

    static void print(Diagnostic diagnostic, Terminal terminal) {
        diagnostic.lines().forEach(line -> terminal.err().println(Terminal.printable(line)));
    }
}
