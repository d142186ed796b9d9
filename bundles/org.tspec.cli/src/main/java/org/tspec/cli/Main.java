package org.tspec.cli;

import java.io.PrintWriter;
import org.tspec.cli.internal.TSpecCommand;
import org.tspec.cli.internal.Terminal;

/** Starts the command. */
public final class Main {
    /** Set by the launcher when standard error is a terminal, which Java cannot tell by itself. */
    private static final String COLUMNS_PROPERTY = "tspec.terminal.columns";

    private Main() {}

    public static void main(String[] arguments) {
        var terminal = new Terminal(
                new PrintWriter(System.out, true, System.out.charset()),
                new PrintWriter(System.err, true, System.err.charset()),
                Integer.getInteger(COLUMNS_PROPERTY, -1));
        System.exit(TSpecCommand.execute(terminal, arguments));
    }
}
