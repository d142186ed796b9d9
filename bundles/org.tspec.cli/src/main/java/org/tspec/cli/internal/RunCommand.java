package org.tspec.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.RunResult;
import org.tspec.core.scratch.ScratchFolder;
import org.tspec.runner.EventLog;
import org.tspec.runner.Run;
import org.tspec.runner.RunListener;
import org.tspec.runner.RunRequest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code tspec run}. */
@Command(name = "run", description = "Run the jobs of specs, and write a report.", sortOptions = false)
final class RunCommand implements Callable<Integer> {
    private static final int MOST_WORKERS = 1024;

    /** How long a signal waits for the report of what was found. */
    private static final int REPORT_SECONDS = 60;

    @Mixin
    private final SpecArguments specs = new SpecArguments();

    @Option(names = "--only", paramLabel = "NAME", description = "Run only this job, or JOB:RELATION; may be repeated.")
    private List<String> only = new ArrayList<>();

    @Option(names = "--out", paramLabel = "DIR", description = "The output folder (default: ${DEFAULT-VALUE}).")
    private Path out = Path.of("tspec-out");

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description = "How many simulations run at once (default: one per core).")
    private int workers = Runtime.getRuntime().availableProcessors();

    @Option(names = "--seed", paramLabel = "N", description = "The seed of all randomness (default: ${DEFAULT-VALUE}).")
    private long seed = 1;

    @Option(
            names = "--events",
            paramLabel = "FILE",
            description = "Write progress and results to a new file, as JSON lines.")
    private @Nullable Path events;

    @Option(names = "--resume", description = "Go on from where a run into the same folder was broken off.")
    private boolean resume;

    private final Terminal terminal;

    RunCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (workers < 1 || workers > MOST_WORKERS) {
            DiagnosticPrinter.print(
                    new InputException(
                                    "usage", "--jobs cannot be " + workers, "give a number from 1 to " + MOST_WORKERS)
                            .diagnostic(),
                    terminal);
            return ExitStatus.BAD_INPUT;
        }
        var printer = new RunPrinter(terminal);
        if (events == null) {
            return execute(printer, printer);
        }
        try (var log = resume ? EventLog.replacing(events, printer) : new EventLog(events, printer)) {
            return execute(log, printer);
        } catch (InputException failure) {
            printer.diagnosed(failure.diagnostic());
            return ExitStatus.BAD_INPUT;
        }
    }

    private int execute(RunListener listener, RunPrinter printer) throws IOException {
        var run = new Run(
                new RunRequest(
                        specs.files, only, out, workers, seed, specs.overrides, ScratchFolder.systemTemp(), resume),
                listener,
                System::nanoTime);
        var guard = new SignalGuard(run::interrupt, REPORT_SECONDS);
        try {
            Optional<RunResult> result = run.execute();
            if (result.isPresent() && run.isInterrupted()) {
                printer.interrupted();
                return ExitStatus.INTERRUPTED;
            }
            return result.map(RunResult::verdict).map(ExitStatus::of).orElse(ExitStatus.BAD_INPUT);
        } finally {
            printer.endProgress();
            terminal.out().flush();
            terminal.err().flush();
            guard.release();
        }
    }
}
