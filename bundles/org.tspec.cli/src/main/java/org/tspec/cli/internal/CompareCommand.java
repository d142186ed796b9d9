package org.tspec.cli.internal;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.results.compare.MarginThreshold;
import org.tspec.results.compare.RunComparison;
import org.tspec.results.compare.RunDifference;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tspec compare}. */
@Command(
        name = "compare",
        description = "Compare two runs: newly failing, fixed, margins moved.",
        sortOptions = false,
        exitCodeList = {
            "0:nothing got worse, and everything is tested as before",
            "1:something newly fails, crashes or is not judged, or a test is gone or changed",
            "2:the input is wrong: a flag or a file"
        })
final class CompareCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "OLD", description = "The earlier run: its output folder or results.json.")
    private Path before = Path.of("");

    @Parameters(index = "1", paramLabel = "NEW", description = "The later run, likewise.")
    private Path after = Path.of("");

    @Option(
            names = "--threshold",
            paramLabel = "MOVE",
            description = "List a margin if it moved by more than this share, such as 5%%, or this distance,"
                    + " such as 0.01 (default: 1%%).")
    private String threshold = "1%";

    @Option(names = "--strict", description = "Also exit with 1 if a job that judged nothing is gone.")
    private boolean strict;

    @Option(names = "--all", description = "List every change, and not only the worst few.")
    private boolean all;

    @Option(names = "--json", description = "Print every change as JSON.")
    private boolean json;

    private final Terminal terminal;

    CompareCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        try {
            MarginThreshold least = MarginThreshold.parse(threshold);
            RunComparison comparison = RunComparison.of(before, after, least);
            if (json) {
                terminal.out().println(comparison.toJson());
            } else {
                new ComparisonPrinter(terminal, all).print(comparison, least);
            }
            return comparison.hasRegression() || (strict && comparison.count(RunDifference.Kind.GONE) > 0)
                    ? ExitStatus.FAILED
                    : ExitStatus.OK;
        } catch (InputException failure) {
            terminal.report(failure.diagnostic());
            return ExitStatus.BAD_INPUT;
        }
    }
}
