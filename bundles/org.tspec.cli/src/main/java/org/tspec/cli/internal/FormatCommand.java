package org.tspec.cli.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.ide.SpecFormatter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tspec format}. */
@Command(name = "format", description = "Lay specs out in the standard way, in place.")
final class FormatCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "The .tspec files, or folders to search for them.")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--check", description = "Change nothing, and exit with 1 if a file is not formatted.")
    boolean check;

    private final Terminal terminal;

    FormatCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        int status = ExitStatus.OK;
        for (Path path : paths) {
            try {
                for (Path file : specsAt(path)) {
                    status = Math.max(status, format(file));
                }
            } catch (InputException failure) {
                terminal.report(failure.diagnostic());
                status = ExitStatus.BAD_INPUT;
            }
        }
        return status;
    }

    private static List<Path> specsAt(Path path) throws InputException {
        try {
            List<Path> specs = Files.isDirectory(path) ? SpecFormatter.specsIn(path) : List.of(path);
            if (specs.isEmpty()) {
                throw new InputException("missing-file", "there is no .tspec file in '" + path + "'", "check the path");
            }
            return specs;
        } catch (IOException failure) {
            throw new InputException(
                    "bad-file",
                    "cannot read '" + path + "': " + Hints.cause(failure),
                    "check the folder and its permissions");
        }
    }

    private int format(Path file) {
        SpecFormatter.Outcome outcome = check ? SpecFormatter.check(file) : SpecFormatter.format(file);
        Diagnostic problem = outcome.problem();
        if (problem != null) {
            terminal.report(problem);
            return problem.code().equals("internal") ? ExitStatus.INCOMPLETE : ExitStatus.BAD_INPUT;
        }
        if (outcome.changed()) {
            terminal.println(file + (check ? ": not formatted" : ": formatted"));
        }
        return check && outcome.changed() ? ExitStatus.FAILED : ExitStatus.OK;
    }
}
