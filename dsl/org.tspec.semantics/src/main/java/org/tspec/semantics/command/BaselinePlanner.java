package org.tspec.semantics.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.expression.Expr;
import org.tspec.model.Duration;
import org.tspec.model.Matches;
import org.tspec.model.Test;
import org.tspec.model.Variation;
import org.tspec.semantics.InputFiles;
import org.tspec.semantics.JobSelection;
import org.tspec.semantics.SpecLoader;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.job.DeclaredJob;
import org.tspec.semantics.job.RunTranslator;
import org.tspec.semantics.log.LogLookup;
import org.tspec.semantics.system.SystemTranslator;
import org.tspec.semantics.table.BaselineLookup;
import org.tspec.semantics.table.SignalTable;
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

    /** Without those on baselines, which may be missing or out of date before they are recorded. */
    public static List<Diagnostic> relevantDiagnostics(SpecLoader.Loaded loaded) {
        return loaded.diagnostics().stream()
                .filter(diagnostic -> !diagnostic.code().equals(SignalTable.CODE))
                .toList();
    }

    /**
     * At least one baseline, for specs whose {@link #relevantDiagnostics} have no error.
     *
     * @param only the names of the tests; empty for all
     */
    public static List<BaselinePlan> plan(SpecLoader.Loaded loaded, List<String> only, long seed, FileFilter filter)
            throws IOException, InputException {
        Set<DeclaredJob> selected = Set.copyOf(JobSelection.select(loaded.specs(), only));
        List<Test> tests = loaded.specs().stream()
                .flatMap(spec -> SpecFiles.declarations(spec.eResource(), Test.class))
                .filter(test -> selected.contains(new DeclaredJob(test)))
                .toList();
        Set<Path> inputs = new InputFiles(loaded).realPathsExceptBaselines();
        var wanted = new LinkedHashMap<Path, BaselinePlan>();
        var kept = new HashSet<Path>();
        for (Test test : tests) {
            for (Matches matches :
                    BaselineLookup.of(test).filter(one -> one.getPath() != null).toList()) {
                Path file = SourceText.resolve(matches, matches.getPath());
                Path key = InputFiles.realPath(file);
                if (!kept.contains(key) && (wanted.containsKey(key) || filter.mayWrite(file, inputs.contains(key)))) {
                    wanted.put(key, extended(wanted.get(key), file, matches, test, seed));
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

    /** The plan for a file, or a new one if there is none yet, with the column of one more comparison. */
    private static BaselinePlan extended(
            @Nullable BaselinePlan earlier, Path file, Matches matches, Test test, long seed) throws InputException {
        String start = "'" + (earlier == null ? file : earlier.file()) + "' cannot be recorded: ";
        if (earlier != null && !earlier.test().equals(test.getName())) {
            throw new InputException(
                    CODE,
                    start + "both " + earlier.test() + " and " + test.getName() + " compare with it",
                    "choose the one to record with --only");
        }
        if (LogLookup.isLog(test.getSystem())) {
            throw new InputException(
                    CODE, start + test.getName() + " judges a log", "record it from a test on a model, with --only");
        }
        if (Body.has(test, Variation.class)) {
            throw new InputException(
                    CODE,
                    start + test.getName() + " has a sweep, and so more than one run",
                    "record it from a test without one, with --only; or compare with a system instead of a table");
        }
        try {
            BaselinePlan plan = earlier != null
                    ? earlier
                    : new BaselinePlan(
                            file,
                            test.getName(),
                            RunTranslator.setup(test, SystemTranslator.of(test, seed)),
                            new LinkedHashMap<>());
            Expr actual = BaselineLookup.actual(matches, test).expr();
            plan.columns().put(BaselineLookup.columnName(matches).orElseThrow(), actual);
            return plan;
        } catch (SpecException problem) {
            boolean timeless = Body.first(test, Duration.class).isEmpty() && problem.place() == null;
            throw new InputException(
                    CODE,
                    start + (timeless ? "'" + test.getName() + "' has no duration" : problem.message()),
                    timeless ? "add one, as in: duration 10 s" : problem.hint());
        }
    }
}
