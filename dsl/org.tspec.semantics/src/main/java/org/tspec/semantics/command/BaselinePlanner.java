package org.tspec.semantics.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.expression.Expr;
import org.tspec.model.Duration;
import org.tspec.model.Matches;
import org.tspec.model.Sweep;
import org.tspec.model.Test;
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

/** Finds the tables that {@code tspec record} is to write. */
public final class BaselinePlanner {
    private static final String CODE = "record";

    private BaselinePlanner() {}

    /** Decides whether a baseline may be written. It is asked once about each file. */
    @FunctionalInterface
    public interface FileFilter {
        /** {@code isInput} says that the specs also read the file other than as a baseline. */
        boolean mayWrite(Path file, boolean isInput) throws IOException;
    }

    /** A table to write, with the signals that the test compares with it, by their columns. */
    private record Wanted(Test test, Path file, Map<String, Expr> columns) {}

    /** Without those on baselines, which may be missing or out of date before they are recorded. */
    public static List<Diagnostic> relevantDiagnostics(SpecLoader.Loaded loaded) {
        return loaded.diagnostics().stream()
                .filter(diagnostic -> !diagnostic.code().equals(SignalTables.CODE))
                .toList();
    }

    /**
     * At least one baseline, for specs whose {@link #relevantDiagnostics} have no error.
     *
     * @param only the names of the tests; empty for all
     */
    public static List<BaselinePlan> plan(SpecLoader.Loaded loaded, List<String> only, long seed, FileFilter filter)
            throws IOException, InputException {
        List<DeclaredJob> selected = JobSelection.select(loaded.specs(), only);
        List<Test> tests = loaded.specs().stream()
                .flatMap(spec -> SpecFiles.declarations(spec.eResource(), Test.class))
                .filter(test -> selected.contains(new DeclaredJob(test)))
                .toList();
        Set<Path> inputs = new InputFiles(loaded).realPathsExceptBaselines();
        var wanted = new LinkedHashMap<Path, Wanted>();
        var kept = new HashSet<Path>();
        for (Test test : tests) {
            for (Matches matches :
                    Baselines.of(test).filter(one -> one.getPath() != null).toList()) {
                Path file = SourceText.resolve(matches, matches.getPath());
                Path key = InputFiles.realPath(file);
                if (!kept.contains(key) && (wanted.containsKey(key) || filter.mayWrite(file, inputs.contains(key)))) {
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
        return wanted.values().stream()
                .map(table -> new BaselinePlan(
                        table.file(),
                        table.test().getName(),
                        SystemTranslator.of(table.test(), seed),
                        Values.durationNanos(table.test()),
                        Drives.of(table.test()),
                        table.columns()))
                .toList();
    }

    private static void add(Matches matches, Test test, Wanted wanted) throws InputException {
        String start = "'" + wanted.file() + "' cannot be recorded: ";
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
}
