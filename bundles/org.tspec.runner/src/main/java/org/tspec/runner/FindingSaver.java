package org.tspec.runner;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.RunResult;
import org.tspec.core.result.Verdict;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.execution.RunRequest;
import org.tspec.io.scratch.ScratchFolder;
import org.tspec.results.ResultsFile;
import org.tspec.results.StoredJob;
import org.tspec.semantics.command.FindingSpec;

/** Saves a finding as a plain test: a new spec, and beside it a folder of its name with its tables. */
public final class FindingSaver {
    private static final String CODE = "save";
    private static final String SUFFIX = ".tspec";

    private FindingSaver() {}

    /**
     * A spec that was written.
     *
     * @param verdict of its test as the model is now
     * @param reproduces whether the test fails as the finding did, which it does unless something has changed since
     * @param error why the test could not be completed; empty unless that is its verdict
     * @param flags the {@code --set} flags of the search's run, quoted for a shell, which the test needs too; empty if it
     *     had none
     */
    public record Saved(Path file, Verdict verdict, boolean reproduces, String error, String flags) {}

    /**
     * Writes the test, and runs it once. It never overwrites a file.
     *
     * @param results the output folder of the job's run
     * @param number the finding's, from 1
     * @param spec the file that declares the job
     * @param out the new spec; if null, it gets a free name beside {@code spec}
     * @param temp where temporary files go
     */
    public static Saved save(Path results, String job, int number, Path spec, @Nullable Path out, Path temp)
            throws InputException, IOException {
        ResultsFile run = ResultsFile.readLastFinished(results);
        StoredJob stored = run.job(job, spec)
                .orElseThrow(() -> new InputException(
                        CODE,
                        "the results in '" + results + "' have no job '" + job + "'",
                        Hints.forUnknown(
                                job,
                                run.jobs().stream()
                                        .map(other -> other.header().name())
                                        .toList(),
                                "run it first")));
        var source = new FindingSpec(spec, job);
        Path file = out == null ? freeName(spec, job, number) : requireFree(out);
        FindingSpec.Draft draft = source.draft(stored.details(), number, results, folderOf(file));
        // The run may have had other specs too, with constants that this one lacks.
        var overrides = new TreeMap<>(run.overrides());
        overrides.keySet().retainAll(source.constants());
        String flags = flags(overrides);
        var comments = new ArrayList<>(List.of("Finding " + number + " of the "
                + stored.header().kind() + " " + job + ", with seed " + run.seed() + "."));
        comments.addAll(draft.notes());
        if (!flags.isEmpty()) {
            comments.add("Run it as the job was run, with: " + flags);
        }
        write(file, comments, draft, results);
        try (var scratch = new ScratchFolder(temp, "tspec-save-")) {
            var diagnostics = new ArrayList<Diagnostic>();
            var request = RunRequest.local(List.of(file), List.of(), scratch.path(), 1, run.seed(), overrides, temp);
            Optional<RunResult> result = new Run(request, diagnostics::add, () -> 0).execute();
            if (result.isEmpty()) {
                delete(file, draft);
                Diagnostic error = diagnostics.stream()
                        .filter(Diagnostic::isError)
                        .findFirst()
                        .orElseThrow();
                throw new InputException(
                        CODE,
                        "the finding does not fit '" + spec + "': " + error.message(),
                        "run the job again, and save a finding of that run");
            }
            Verdict verdict = result.get().verdict();
            String error = result.get().jobs().stream()
                    .flatMap(test -> test.testCases().stream())
                    .filter(test -> test.verdict() == Verdict.ERROR)
                    .flatMap(test -> test.reasons().stream())
                    .collect(Collectors.joining("\n"));
            return new Saved(
                    file,
                    verdict,
                    verdict == Verdict.FAILED || (verdict == Verdict.ERROR && draft.crashes()),
                    error,
                    flags);
        }
    }

    private static String flags(Map<String, String> overrides) {
        return overrides.entrySet().stream()
                .map(override -> override.getKey() + "=" + override.getValue())
                .map(flag -> "--set " + (flag.matches("[\\w=.+-]+") ? flag : "'" + flag.replace("'", "'\\''") + "'"))
                .collect(Collectors.joining(" "));
    }

    private static Path freeName(Path spec, String job, int number) {
        String stem = job.replaceAll("[^\\p{L}\\p{N}_]", "_") + "-finding-" + number;
        return IntStream.iterate(1, attempt -> attempt + 1)
                .mapToObj(attempt -> spec.resolveSibling(stem + (attempt == 1 ? "" : "-" + attempt) + SUFFIX))
                .filter(file -> !exists(file) && !exists(folderOf(file)))
                .findFirst()
                .orElseThrow();
    }

    private static boolean exists(Path path) {
        return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
    }

    private static Path folderOf(Path file) {
        String name = String.valueOf(file.getFileName());
        return file.resolveSibling(name.substring(0, name.length() - SUFFIX.length()));
    }

    private static Path requireFree(Path file) throws InputException {
        if (!String.valueOf(file.getFileName()).matches(".+\\.tspec")) {
            throw new InputException(
                    CODE, "'" + file + "' is no name for a spec", "give --out one that ends in " + SUFFIX);
        }
        for (Path path : List.of(file, folderOf(file))) {
            if (exists(path)) {
                throw new InputException(
                        CODE, "'" + path + "' exists, and will not be overwritten", "give --out another name");
            }
        }
        return file;
    }

    /** The spec comes last and whole, so that it never lacks a table. */
    private static void write(Path file, List<String> comments, FindingSpec.Draft draft, Path results)
            throws InputException, IOException {
        for (String table : draft.tables().keySet()) {
            Path source = results.toAbsolutePath().resolve(table).normalize();
            if (!source.startsWith(results.toAbsolutePath().normalize()) || !Files.isRegularFile(source)) {
                throw new InputException(
                        CODE, "'" + results + "' lacks the finding's table '" + table + "'", "run the job again");
            }
        }
        Path folder = Files.createDirectories(folderOf(file));
        for (Map.Entry<String, Path> table : draft.tables().entrySet()) {
            Files.copy(results.resolve(table.getKey()), table.getValue());
        }
        String text = comments.stream().map(SpecPrinter::comment).collect(Collectors.joining("\n", "", "\n\n"))
                + draft.text();
        Files.move(Files.writeString(folder.resolve("draft"), text), file);
    }

    private static void delete(Path file, FindingSpec.Draft draft) throws IOException {
        Files.delete(file);
        for (Path table : draft.tables().values()) {
            Files.delete(table);
        }
        Files.delete(folderOf(file));
    }
}
