package org.tspec.fmutools;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.Outcome;
import org.tspec.cosim.StartValue;
import org.tspec.cosim.WorkerPool;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.FmuContents;
import org.tspec.fmi.reference.ReferenceRun;
import org.tspec.fmi.reference.ReferenceRuns;
import org.tspec.io.scratch.ScratchFolder;

/** Commands on one FMU. Its code runs in a worker process, as in any run. */
public final class FmuSession implements AutoCloseable {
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

        FmuArchive fmu = FmuArchive.open(request.fmu(), request.interfaceType());
        var simulation = new SingleSimulation(fmu, request, workers(), warnings);
        try (OutputFile destination = destination(request)) {
            Outcome outcome = calls == null ? simulation.run(null) : runLogged(simulation, calls);
            return simulation.save(outcome, destination, () -> cancelled);
        }
    }

    /** The result file. It replaces only an earlier result that the user named for it, and never an input. */
    private static OutputFile destination(SimulationRequest request) throws InputException, IOException {
        Path named = request.outputFile();
        if (named == null) {
            return new OutputFile(Path.of("result.csv"), false, "name it, or another file, with --output-file");
        }
        String cure = "name another file with --output-file";
        for (Path input : List.of(request.fmu(), Objects.requireNonNullElse(request.inputFile(), request.fmu()))) {
            if (Files.isRegularFile(named) && Files.isSameFile(named, input)) {
                throw new InputException(
                        "output-file", "'" + named + "' is an input of this run, and will not be overwritten", cure);
            }
        }
        return new OutputFile(named, true, cure);
    }

    /** The calls are passed on also after Ctrl-C, as the last of them is the one that hung. */
    private Outcome runLogged(SingleSimulation simulation, Consumer<String> calls) throws IOException {
        try (var scratch = new ScratchFolder(temp, "tspec-")) {
            Path log = Files.createFile(scratch.path().resolve("calls.log"));
            try {
                return simulation.run(log);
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
        return RepeatabilityCheck.run(FmuArchive.open(fmu), timeoutNanos, workers());
    }

    /** Runs the experiments and compares the results that an FMU brings along under FMI-LS-REF, if it has any. */
    public List<ReferenceRunResult> selfTest(Path fmu, long timeoutNanos) throws InputException, IOException {
        FmuArchive archive = FmuArchive.open(fmu);
        List<ReferenceRun> references = ReferenceRuns.of(archive.contents());
        if (references.isEmpty()) {
            return List.of();
        }
        try (var scratch = new ScratchFolder(temp, "tspec-")) {
            var runner = new ReferenceRunner(archive, timeoutNanos, workers(), scratch.path());
            var results = new ArrayList<ReferenceRunResult>();
            for (ReferenceRun reference : references) {
                results.add(runner.run(reference));
            }
            return results;
        }
    }

    /**
     * Writes a first spec for one FMU, or for the system of several, beside the first, unless a file of that name exists.
     *
     * @param builtinNames those of the language, which the spec's signals must not hide
     */
    public StarterResult writeStarter(List<Path> fmus, long timeoutNanos, List<String> builtinNames)
            throws InputException, IOException {
        var archives = new ArrayList<FmuArchive>();
        for (Path fmu : fmus) {
            archives.add(FmuArchive.open(fmu));
        }
        var system = new StarterSystem(archives, builtinNames);
        Path spec = StarterSpecWriter.fileFor(fmus, null);
        try (var destination = new OutputFile(spec, false, "move that file away, or copy the FMU to another folder")) {
            return new FmuProber(system, List.of(), timeoutNanos, workers()).writeSpec(false, probes -> {
                destination.write(StarterSpecWriter.of(system, probes, builtinNames));
                return spec;
            });
        }
    }

    /** Writes a spec with an audit alone. It replaces only an unchanged one of its own. */
    public StarterResult writeAudit(AuditRequest request, List<String> builtinNames)
            throws InputException, IOException {
        FmuArchive archive = FmuArchive.open(request.fmu());
        Path spec = StarterSpecWriter.fileFor(List.of(request.fmu()), request.folder());
        var system = new StarterSystem(List.of(archive), builtinNames);
        List<StartValue> startValues = StartValues.parse(request.startValues(), new VariableLookup(archive.contents()));
        StartValues.requireFitForSpec(startValues);
        try (var destination = new OutputFile(spec, true, "choose another folder with --out")) {
            return new FmuProber(system, startValues, request.timeoutNanos(), workers()).writeSpec(true, probes -> {
                if (probes.observed().isEmpty()) {
                    throw new InputException(
                            "bad-fmu",
                            "'" + request.fmu() + "' has no output that an audit can judge",
                            "'tspec inspect' lists its variables");
                }
                probes.remarks()
                        .forEach(remark -> warnings.accept(
                                new Diagnostic(Diagnostic.Severity.WARNING, "audit", null, remark, "")));
                destination.writeResult(out ->
                        out.write(StarterSpecWriter.ofAudit(system, probes, startValues, request, builtinNames)));
                return spec;
            });
        }
    }

    /** Starts the worker ahead of its use, and does not wait. */
    public void startWorker() {
        Thread.ofPlatform().start(() -> {
            try {
                var _ = workers();
            } catch (IOException | CancellationException _) {
                // Whoever needs the worker tries again, and says why it cannot start.
            }
        });
    }

    private synchronized WorkerPool workers() throws IOException {
        WorkerPool workers = pool;
        if (workers == null && !cancelled) {
            workers = new WorkerPool(1, temp);
            pool = workers;
        }
        if (workers == null || cancelled) {
            throw new CancellationException();
        }
        return workers;
    }

    /** Can be called more than once. */
    @Override
    public synchronized void close() throws IOException {
        cancelled = true;
        WorkerPool workers = pool;
        pool = null;
        if (workers != null) {
            workers.close();
        }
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
