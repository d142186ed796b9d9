package org.tspec.cli.internal;

import java.io.IOException;
import org.tspec.core.diagnostic.InputException;
import org.tspec.runner.single.Checkup;
import org.tspec.runner.single.FmuSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code tspec inspect}. */
@Command(
        name = "inspect",
        description = "Show what an FMU holds, and try whether it runs and repeats here.",
        exitCodeList = {
            "0:it runs and repeats",
            "1:it does not repeat",
            "2:the file is unusable here",
            "3:it fails to load or run"
        })
final class InspectCommand extends FmuCommand {
    @Option(names = "--all", description = "List every variable, however many there are.")
    private boolean all;

    InspectCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int execute(FmuSession session) throws InputException, IOException {
        FmuSession.describe(fmu, all).forEach(this::print);
        print("");
        Checkup checkup = session.examine(fmu, timeoutNanos);
        String finding = checkup.finding().replace("\n", "\n    ");
        return switch (checkup.health()) {
            case REPEATS -> {
                print("It loads and runs here: " + finding);
                print("It repeats exactly, also after runs with other inputs and parameters.");
                yield ExitStatus.OK;
            }
            case DOES_NOT_REPEAT -> {
                print("It loads and runs here, but does not repeat: " + finding);
                print("    hint: " + checkup.cure());
                yield ExitStatus.FAILED;
            }
            case FAILS -> incomplete("'" + fmu + "' does not run here: " + checkup.finding(), checkup.cure());
        };
    }
}
