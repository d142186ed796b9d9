package org.tspec.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.RunResult;
import org.tspec.core.trace.TempFolder;
import org.tspec.cosim.Cluster;
import org.tspec.execution.EventLog;
import org.tspec.execution.RunListener;
import org.tspec.execution.RunRequest;
import org.tspec.runner.Run;
import org.tspec.semantics.SpecLoader;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** {@code tspec run}. */
@Command(
        name = "run",
        description = "Run the jobs of specs or of an exported campaign, and write a report.",
        sortOptions = false)
final class RunCommand implements Callable<Integer>, EarlyStarter {
    static final long DEFAULT_SEED = 1;

    private static final int MOST_WORKERS = 1024;

    /** In the output folder. */
    private static final String SPARK_LOG = ".tspec-spark.log";

    /** How long a signal waits for the report of what was found. */
    private static final int REPORT_SECONDS = 60;

    @Mixin
    private final SpecArguments specs = new SpecArguments();

    @Mixin
    private final RunnableArguments runnable = new RunnableArguments();

    @Option(
            names = "--only",
            paramLabel = "NAME",
            description = "Run only this job, campaign, tag or JOB:RELATION; may be repeated.")
    private List<String> only = new ArrayList<>();

    @Mixin
    private final RunArguments flags;

    @Option(
            names = "--cluster",
            paramLabel = "URL",
            description = "Simulate on Apache Spark: spark://HOST:PORT, or local[N].")
    private @Nullable String master;

    private final Terminal terminal;

    RunCommand(Terminal terminal) {
        this.terminal = terminal;
        flags = new RunArguments();
    }

    /** For a spec that another command has written. */
    RunCommand(Terminal terminal, RunArguments flags, Path spec) {
        this.terminal = terminal;
        this.flags = flags;
        specs.files = List.of(spec);
    }

    @Override
    public void begin() {
        SpecLoader.preload();
    }

    @Override
    public Integer call() throws IOException {
        var printer = new RunPrinter(terminal);
        try {
            if (flags.jobs != null) {
                checkJobs(flags.jobs);
            }
            Path events = flags.events;
            if (events == null) {
                return execute(printer, printer);
            }
            try (var log =
                    flags.resume ? EventLog.replacing(events, flags.out, printer) : new EventLog(events, printer)) {
                return execute(log, printer);
            }
        } catch (InputException failure) {
            printer.diagnosed(failure.diagnostic());
            Run.refuse(flags.out, failure.diagnostic());
            return ExitStatus.BAD_INPUT;
        }
    }

    /** Shows a command line that cannot be parsed as a refused run, in each output folder that it may mean. */
    static void refuse(List<String> arguments, Diagnostic error) throws IOException {
        OptionSpec out =
                OptionSpec.builder("--out").type(Path[].class).arity("1").build();
        CommandSpec lenient = CommandSpec.create().addOption(out);
        lenient.parser().collectErrors(true).unmatchedArgumentsAllowed(true).expandAtFiles(false);
        Path[] folders = new CommandLine(lenient)
                .parseArgs(arguments.toArray(String[]::new))
                .matchedOptionValue("--out", new Path[0]);
        for (Path folder : folders.length == 0 ? List.of(RunArguments.DEFAULT_OUT) : List.of(folders)) {
            Run.refuse(folder, error);
        }
    }

    static void checkJobs(int jobs) throws InputException {
        if (jobs < 1 || jobs > MOST_WORKERS) {
            throw new InputException("usage", "--jobs cannot be " + jobs, "give a number from 1 to " + MOST_WORKERS);
        }
    }

    private RunRequest request(RunListener listener) throws IOException, InputException {
        List<Path> files = runnable.specs(specs.files, listener::diagnosed);
        int cores = Runtime.getRuntime().availableProcessors();
        OptionalInt most = flags.jobs == null ? OptionalInt.empty() : OptionalInt.of(flags.jobs);
        return new RunRequest(
                files,
                only,
                flags.out,
                master == null ? most.orElse(cores) : Math.min(most.orElse(cores), cores),
                flags.seed != null ? flags.seed : runnable.seed().orElse(DEFAULT_SEED),
                specs.overrides,
                TempFolder.path(),
                flags.resume,
                master == null ? null : new Cluster(master, most, flags.out.resolve(SPARK_LOG)),
                runnable.fmus);
    }

    private int execute(RunListener listener, RunPrinter printer) throws IOException, InputException {
        var run = new Run(request(listener), listener, System::nanoTime);
        run.addWarnings(runnable.warnings());
        var guard = new SignalGuard(run::interrupt, REPORT_SECONDS);
        try {
            Optional<RunResult> result = run.execute();
            if (result.isEmpty()) {
                runnable.missingModels().ifPresent(listener::diagnosed);
            }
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
