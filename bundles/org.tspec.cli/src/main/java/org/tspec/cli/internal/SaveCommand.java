package org.tspec.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.TempFolder;
import org.tspec.runner.FindingSaver;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tspec save}. */
@Command(
        name = "save",
        description = "Save a finding of an audit, a search or a falsification as a plain test.",
        sortOptions = false)
final class SaveCommand implements Callable<Integer> {
    @Parameters(paramLabel = "RESULTS_DIR", description = "The output folder of the job's run.")
    private Path results = Path.of("");

    @Option(
            names = "--job",
            paramLabel = "NAME",
            required = true,
            description = "The audit, the search or the falsification.")
    private String job = "";

    @Option(
            names = "--finding",
            paramLabel = "N",
            description = "Its finding, counted from 1 (default: ${DEFAULT-VALUE}).")
    private int finding = 1;

    @Option(names = "--spec", paramLabel = "FILE", required = true, description = "The spec that declares the job.")
    private Path spec = Path.of("");

    @Option(names = "--out", paramLabel = "NEW.tspec", description = "The new spec (default: a free name beside FILE).")
    private @Nullable Path out;

    private final Terminal terminal;

    SaveCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InputException {
        try {
            FindingSaver.Saved saved = FindingSaver.save(results, job, finding, spec, out, TempFolder.path());
            terminal.println(
                    saved.reproduces()
                            ? "The test fails now, as it should."
                            : "Warning: the test's verdict is now '"
                                    + saved.verdict().label()
                                    + "'. The model or the spec may have changed since that run.");
            if (!saved.reproduces()) {
                saved.error().lines().forEach(line -> terminal.println("    " + line));
            }
            if (!saved.flags().isEmpty()) {
                terminal.println("Warning: run the test as the job was run, with " + saved.flags());
            }
            terminal.println("Wrote " + saved.file());
            return ExitStatus.OK;
        } catch (IOException failure) {
            return terminal.incomplete(
                    "cannot save: " + Hints.cause(failure), "give --out a place that can be written");
        }
    }
}
