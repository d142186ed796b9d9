package org.tspec.cli.internal;

import java.util.List;
import java.util.concurrent.Callable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.runner.Run;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code tspec check}. */
@Command(name = "check", description = "Parse and validate specs against their FMUs, and run nothing.")
final class CheckCommand implements Callable<Integer> {
    @Mixin
    private final SpecArguments specs = new SpecArguments();

    private final Terminal terminal;

    CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        List<Diagnostic> diagnostics = Run.check(specs.files, specs.overrides);
        diagnostics.forEach(diagnostic -> DiagnosticPrinter.print(diagnostic, terminal));
        if (diagnostics.stream().anyMatch(Diagnostic::isError)) {
            return ExitStatus.BAD_INPUT;
        }
        specs.files.forEach(file -> terminal.out().println(Terminal.printable(file + ": ok")));
        return ExitStatus.OK;
    }
}
