package org.tspec.cli.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.trace.TempFolder;
import org.tspec.runner.BaselineRecorder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code tspec record}. */
@Command(
        name = "record",
        description = "Simulate tests, and write the baselines that their 'matches' name.",
        sortOptions = false)
final class RecordCommand implements Callable<Integer> {
    @Mixin
    private final SpecArguments specs = new SpecArguments();

    @Option(names = "--only", paramLabel = "NAME", description = "Record only from this test or tag; may be repeated.")
    private List<String> only = new ArrayList<>();

    @Option(names = "--update", description = "Also replace baselines that were recorded, and not changed since.")
    private boolean update;

    @Option(names = "--seed", paramLabel = "N", description = "The seed of faults' noise (default: ${DEFAULT-VALUE}).")
    private long seed = RunCommand.DEFAULT_SEED;

    private final Terminal terminal;

    RecordCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        var recorder = new BaselineRecorder(TempFolder.path(), terminal::report, terminal::println);
        var guard = new SignalGuard(recorder::cancel);
        try {
            return switch (recorder.record(specs.files, specs.overrides, only, seed, update)) {
                case RECORDED -> ExitStatus.OK;
                case REFUSED -> ExitStatus.BAD_INPUT;
                case INCOMPLETE -> ExitStatus.INCOMPLETE;
            };
        } catch (IOException failure) {
            return terminal.incomplete("cannot record: " + Hints.cause(failure), "");
        } catch (CancellationException _) {
            terminal.err().println("tspec: interrupted; no further baseline was written");
            return ExitStatus.INTERRUPTED;
        } finally {
            guard.release();
        }
    }
}
