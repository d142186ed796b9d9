package org.tspec.cli.internal;

import java.io.IOException;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.Verdict;
import org.tspec.fmutools.FmuSession;
import org.tspec.fmutools.LogSummary;
import org.tspec.fmutools.ReferenceRunResult;
import org.tspec.fmutools.RepeatabilityResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code tspec inspect}. */
@Command(
        name = "inspect",
        description = "Show what an FMU holds, and try whether it runs, repeats and gives its reference results here."
                + " Given a log in place of the FMU, list its channels, units and rates.",
        exitCodeList = {
            "0:it runs and repeats",
            "1:it does not repeat, or misses its reference results",
            "2:the file is unusable here",
            "3:it fails to load or run"
        })
final class InspectCommand extends FmuCommand {
    @Option(names = "--all", description = "List every variable or channel, however many there are.")
    private boolean all;

    InspectCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int execute(FmuSession session) throws InputException, IOException {
        if (LogSummary.isLog(fmu)) {
            LogSummary.of(fmu, all).forEach(terminal::println);
            return ExitStatus.OK;
        }
        FmuSession.describe(fmu, all).forEach(terminal::println);
        terminal.println("");
        RepeatabilityResult repeatability = session.checkRepeatability(fmu, timeoutNanos);
        String finding = repeatability.finding().replace("\n", "\n    ");
        return switch (repeatability.health()) {
            case REPEATS -> {
                terminal.println("It loads and runs here: " + finding);
                terminal.println("It repeats exactly, also after runs with other inputs and parameters.");
                yield selfTest(session);
            }
            case DOES_NOT_REPEAT -> {
                terminal.println("It loads and runs here, but does not repeat: " + finding);
                terminal.println("    hint: " + repeatability.cure());
                yield Math.max(ExitStatus.FAILED, selfTest(session));
            }
            case FAILS ->
                incomplete("'" + fmu + "' does not run here: " + repeatability.finding(), repeatability.cure());
        };
    }

    /** A reference that cannot be used says nothing against the FMU, and leaves the status as it is. */
    private int selfTest(FmuSession session) throws InputException, IOException {
        int status = ExitStatus.OK;
        for (ReferenceRunResult test : session.selfTest(fmu, timeoutNanos)) {
            String outcome = switch (test.verdict()) {
                case COMPLETED -> "runs";
                case PASSED -> "is reproduced";
                case UNTESTED -> "was not run";
                case FAILED -> "is NOT reproduced";
                case ERROR -> "fails to run";
            };
            terminal.println("Its reference '" + test.name() + "' " + outcome + ": "
                    + test.finding().replace("\n", "\n    "));
            if (test.verdict().compareTo(Verdict.FAILED) >= 0) {
                status = Math.max(status, test.verdict() == Verdict.ERROR ? ExitStatus.INCOMPLETE : ExitStatus.FAILED);
            }
        }
        return status;
    }
}
