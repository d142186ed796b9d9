package org.tspec.fmutools;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.Outcome;
import org.tspec.cosim.WorkerPool;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.FmuContents;
import org.tspec.fmi.reference.ReferenceRun;
import org.tspec.fmi.reference.ReferenceRuns;
import org.tspec.fmutools.internal.FmuSummary;
import org.tspec.fmutools.internal.OutputFile;
import org.tspec.fmutools.internal.ReferenceRunner;
import org.tspec.fmutools.internal.RepeatabilityCheck;
import org.tspec.fmutools.internal.SingleSimulation;
import org.tspec.fmutools.internal.StarterSpec;
import org.tspec.io.scratch.ScratchFolder;

/** Commands on one FMU. Its code runs in a worker process, as in any run. */
public final class FmuSession {
    private final Path temp;
    private final Consumer<Diagnostic> warnings;

    private volatile @Nullable WorkerPool pool;
    private volatile boolean cancelled;

    /** Temporary files go to a new folder in {@code temp}. */
    public FmuSession(Path temp, Consumer<Diagnostic> warnings) {
        this.temp = temp;
        this.warnings = warnings;
    }

    /**
     * Simulates once, and writes the outputs. Of a run that ends early, it writes the rows before the end.
     *
     * @param calls is given each FMI call once the run has ended; null to log none
     */
    public SimulationResult simulate(SimulationRequest request, @Nullable Consumer<String> calls)
            throws InputException, IOException {
        var simulation = new SingleSimulation(request, warnings);
        try (OutputFile destination = simulation.destination();
                WorkerPool workers = workers()) {
            Outcome outcome = calls == null ? simulation.run(workers, null) : runLogged(simulation, workers, calls);
            return simulation.save(outcome, workers, destination, () -> cancelled);
        }
    }

    /** The calls are passed on also after Ctrl-C, as the last of them is the one that hung. */
    private Outcome runLogged(SingleSimulation simulation, WorkerPool workers, Consumer<String> calls)
            throws IOException {
        try (var scratch = new ScratchFolder(temp, "tspec-")) {
            Path log = Files.createFile(scratch.path().resolve("calls.log"));
            try {
                return simulation.run(workers, log);
            } finally {
                try (var lines =
                        new BufferedReader(new InputStreamReader(Files.newInputStream(log), StandardCharsets.UTF_8))) {
                    lines.lines().forEach(calls);
                }
            }
        }
    }

    /**
     * What an FMU says of itself, as lines of text, whether or not it can run here. Long lists of variables are cut short
     * unless {@code everyVariable} is set.
     */
    public static List<String> describe(Path fmu, boolean everyVariable) throws InputException {
        return FmuSummary.of(FmuContents.read(fmu), everyVariable);
    }

    /** Tries whether an FMU runs and repeats. */
    public RepeatabilityResult checkRepeatability(Path fmu, long timeoutNanos) throws InputException, IOException {
        FmuArchive archive = FmuArchive.open(fmu);
        try (WorkerPool workers = workers()) {
            return new RepeatabilityCheck(archive, timeoutNanos, workers).run();
        }
    }

    /** Runs the experiments and compares the results that an FMU brings along under FMI-LS-REF, if it has any. */
    public List<ReferenceRunResult> selfTest(Path fmu, long timeoutNanos) throws InputException, IOException {
        FmuArchive archive = FmuArchive.open(fmu);
        List<ReferenceRun> references = ReferenceRuns.of(archive.contents());
        if (references.isEmpty()) {
            return List.of();
        }
        try (var scratch = new ScratchFolder(temp, "tspec-");
                WorkerPool workers = workers()) {
            var runner = new ReferenceRunner(archive, timeoutNanos, workers, scratch.path());
            var results = new ArrayList<ReferenceRunResult>();
            for (ReferenceRun reference : references) {
                results.add(runner.run(reference));
            }
            return results;
        }
    }

    /**
     * Writes a first spec beside an FMU, unless a file of that name exists.
     *
     * @param builtinNames those of the language, which the spec's signals must not hide
     */
    public StarterResult writeStarter(Path fmu, long timeoutNanos, List<String> builtinNames)
            throws InputException, IOException {
        var starter = new StarterSpec(FmuArchive.open(fmu));
        try (OutputFile destination = starter.destination();
                WorkerPool workers = workers()) {
            return starter.write(destination, timeoutNanos, workers, builtinNames);
        }
    }

    private WorkerPool workers() throws IOException {
        var workers = new WorkerPool(1, temp);
        pool = workers;
        if (cancelled) {
            workers.cancel();
        }
        return workers;
    }

    /** Ends the worker, and makes the command throw {@link CancellationException} without writing a file. Safe on any thread. */
    public void cancel() {
        cancelled = true;
        WorkerPool workers = pool;
        if (workers != null) {
            workers.cancel();
        }
    }
}
