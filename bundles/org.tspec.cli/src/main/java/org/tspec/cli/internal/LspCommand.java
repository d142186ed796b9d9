package org.tspec.cli.internal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Callable;
import org.tspec.ide.lsp.StreamServer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code tspec lsp}. */
@Command(name = "lsp", description = "Serve an editor over the Language Server Protocol, on standard input and output.")
final class LspCommand implements Callable<Integer> {
    @Option(names = "--stdio", description = "Changes nothing; some editors always pass it.")
    boolean stdio;

    @Override
    public Integer call() {
        // One stray line from a library would break the protocol.
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8));
        return StreamServer.serve(System.in, new FileOutputStream(FileDescriptor.out))
                ? ExitStatus.OK
                : ExitStatus.FAILED;
    }
}
