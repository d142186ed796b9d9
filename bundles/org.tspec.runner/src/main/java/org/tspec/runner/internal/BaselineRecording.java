package org.tspec.runner.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.diagnostic.SourcePosition;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Trace;
import org.tspec.cosim.WorkerPool;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.model.Duration;
import org.tspec.model.Matches;
import org.tspec.model.Sweep;
import org.tspec.model.Test;
import org.tspec.runner.Recorder;
import org.tspec.semantics.InputFiles;
import org.tspec.semantics.JobSelection;
import org.tspec.semantics.SpecLoader;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Values;
import org.tspec.semantics.job.DeclaredJob;
import org.tspec.semantics.job.Drives;
import org.tspec.semantics.system.SystemTranslator;
import org.tspec.semantics.table.Baselines;
import org.tspec.semantics.table.SignalTables;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;
import org.tspec.test.InputSignals;

/** One execution of {@code tspec record}. */
public record BaselineRecording(Consumer<Diagnostic> diagnostics, Consumer<String> notes, boolean update) {
    private static final String CODE = "record";

    /** A table to write, with the signals that the test compares with it, by their columns. */
    private record Wanted(Test test, BaselineFile file, Map<String, Expr> columns) {}

    /** Nothing is simulated or written until all is known to be in order. */
    public Recorder.Ending record(SpecLoader.Loaded loaded, List<String> only, WorkerPool workers, long seed)
            throws IOException, InputException {
        List<Diagnostic> relevant = loaded.diagnostics().stream()
                .filter(diagnostic -> !diagnostic.code().equals(SignalTables.CODE))
                .toList();
        relevant.forEach(diagnostics);
        if (relevant.stream().anyMatch(Diagnostic::isError)) {
            return Recorder.Ending.REFUSED;
        }
        Set<SourcePosition> selected = JobSelection.select(loaded.specs(), only).stream()
                .map(DeclaredJob::position)
                .collect(Collectors.toSet());
        List<Test> tests = loaded.specs().stream()
                .flatMap(spec -> SpecFiles.declarations(spec.eResource(), Test.class))
                .filter(test -> selected.contains(SourceText.position(test)))
                .toList();
        var ending = Recorder.Ending.RECORDED;
        for (Wanted wanted : plan(tests, InputFiles.real(loaded.specs(), part -> !(part instanceof Matches)))) {
            Optional<String> failure = record(wanted, workers.simulator(SystemTranslator.of(wanted.test(), seed)));
            if (failure.isPresent()) {
                ending = Recorder.Ending.INCOMPLETE;
                diagnostics.accept(new InputException(
                                CODE, "'" + wanted.file().path() + "' was not recorded: " + failure.get(), "")
                        .diagnostic());
            }
        }
        return ending;
    }

    /** {@code inputs} are the real paths of what the specs read other than as a baseline. */
    private List<Wanted> plan(List<Test> tests, Set<Path> inputs) throws IOException, InputException {
        var wanted = new LinkedHashMap<Path, Wanted>();
        var kept = new HashSet<Path>();
        for (Test test : tests) {
            for (Matches matches :
                    Baselines.of(test).filter(one -> one.getPath() != null).toList()) {
                var file = new BaselineFile(SourceText.resolve(matches, matches.getPath()));
                Path key = identity(file.path().toAbsolutePath());
                if (!kept.contains(key) && (wanted.containsKey(key) || mayWrite(file, inputs.contains(key)))) {
                    add(matches, test, wanted.computeIfAbsent(key, _ -> new Wanted(test, file, new LinkedHashMap<>())));
                } else {
                    kept.add(key);
                }
            }
        }
        if (wanted.isEmpty()) {
            throw new InputException(
                    CODE,
                    kept.isEmpty() ? "no test compares a signal with a table" : "there is no baseline left to record",
                    kept.isEmpty()
                            ? "name the table to record, as in: expect speed matches \"baseline.csv\" with absolute = 1"
                            : "to record one anew, move it away; --update replaces those that were recorded");
        }
        return List.copyOf(wanted.values());
    }

    /** The real path that a file has, or will have. */
    private static Path identity(Path file) throws IOException {
        Path parent = file.getParent();
        return parent == null || Files.exists(file)
                ? file.toRealPath()
                : identity(parent).resolve(file.getFileName()).normalize();
    }

    private boolean mayWrite(BaselineFile file, boolean isInput) throws IOException {
        if (!file.path().toString().toLowerCase(Locale.ROOT).endsWith(".csv")) {
            notes.accept("Skipped " + file.path() + ", as only .csv files are recorded.");
            return false;
        }
        if (isInput) {
            notes.accept("Kept " + file.path()
                    + ", which the specs also read as an input; give that input a copy of its own.");
            return false;
        }
        boolean recorded = file.isRecorded();
        if (!file.exists() || (update && recorded)) {
            return true;
        }
        notes.accept("Kept " + file.path()
                + (recorded
                        ? ", which --update would replace."
                        : ", which TSpec did not record or which was changed since."));
        return false;
    }

    private static void add(Matches matches, Test test, Wanted wanted) throws InputException {
        String start = "'" + wanted.file().path() + "' cannot be recorded: ";
        if (!wanted.test().equals(test)) {
            throw new InputException(
                    CODE,
                    start + "both " + wanted.test().getName() + " and " + test.getName() + " compare with it",
                    "choose the one to record with --only");
        }
        if (Blocks.first(test, Sweep.class).isPresent()) {
            throw new InputException(
                    CODE,
                    start + test.getName() + " has a sweep, and so more than one run",
                    "record it from a test without one, with --only; or compare with a system instead of a table");
        }
        try {
            Values.durationNanos(test);
            Drives.of(test);
            Expr actual = Baselines.actual(matches, test);
            wanted.columns()
                    .put(
                            matches.getColumn() != null
                                    ? matches.getColumn()
                                    : Baselines.port(matches).orElseThrow().getName(),
                            actual);
        } catch (SpecException problem) {
            boolean timeless = Blocks.first(test, Duration.class).isEmpty() && problem.place() == null;
            throw new InputException(
                    CODE,
                    start + (timeless ? "'" + test.getName() + "' has no duration" : problem.message()),
                    timeless ? "add one, as in: duration 10 s" : problem.hint());
        }
    }

    /** Returns why it could not be done, if it could not. */
    private Optional<String> record(Wanted wanted, Simulator simulator) throws IOException {
        Trace inputs =
                InputSignals.of(simulator.ports(), Values.durationNanos(wanted.test()), Drives.of(wanted.test()));
        Optional<String> unusable = InputSignals.unusable(simulator.ports(), inputs);
        if (unusable.isPresent()) {
            return unusable;
        }
        return switch (simulator.simulate(List.of(new Stimulus(inputs))).getFirst()) {
            case Outcome.Aborted aborted -> Optional.of(aborted.message());
            case Outcome.Completed(Trace outputs) -> write(wanted, inputs.with(outputs));
        };
    }

    private Optional<String> write(Wanted wanted, Trace run) throws IOException {
        var compared = new LinkedHashMap<String, double[]>();
        wanted.columns()
                .forEach(
                        (name, signal) -> compared.put(name, Evaluator.over(run).values(signal)));
        Trace trace = run.with(new Trace(run.grid(), compared));
        for (String name : trace.names()) {
            if (!Arrays.stream(trace.column(name)).allMatch(Double::isFinite)) {
                return Optional.of(name + " is not finite throughout the run");
            }
        }
        wanted.file().write(trace);
        notes.accept("Recorded " + wanted.file().path() + " from "
                + wanted.test().getName() + ": " + run.grid().rows() + " rows of " + Hints.list(trace.names()) + ".");
        return Optional.empty();
    }
}
