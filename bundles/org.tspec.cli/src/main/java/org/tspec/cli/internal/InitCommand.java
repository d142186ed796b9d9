package org.tspec.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.fmutools.FmuSession;
import org.tspec.fmutools.StarterResult;
import org.tspec.semantics.SpecLoader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code tspec init}. */
@Command(
        name = "init",
        description =
                "Write MODEL.tspec beside an FMU: a first spec that runs as it is. Several FMUs become one system.")
final class InitCommand extends FmuCommand {
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\p{L}\\d_./+-]+");

    @Parameters(index = "1..*", paramLabel = "OTHER.fmu", description = "Further FMUs, to connect by name and unit.")
    List<Path> others = new ArrayList<>();

    InitCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int execute(FmuSession session) throws InputException, IOException {
        List<Path> fmus = Stream.concat(Stream.of(fmu), others.stream()).toList();
        return switch (session.writeStarter(fmus, timeoutNanos, SpecLoader.builtinNames())) {
            case StarterResult.Written(Path file) -> {
                terminal.println("Wrote " + file + ". Check the lines marked GUESS.");
                terminal.println("Next: tspec run " + forShell(file.toString()));
                yield ExitStatus.OK;
            }
            case StarterResult.Failed(String message) ->
                incomplete(
                        (others.isEmpty() ? "'" + fmu + "'" : "the system of these FMUs") + " does not run here: "
                                + message,
                        "no spec was written; 'tspec inspect' shows more about the FMU");
        };
    }

    private static String forShell(String word) {
        return NEEDS_NO_QUOTES.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
