package org.tspec.runner;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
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
import org.tspec.core.job.JobKind;
import org.tspec.core.job.JobKinds;
import org.tspec.core.result.JobDetails;
import org.tspec.core.result.RunResult;
import org.tspec.core.result.Verdict;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.execution.RunRequest;
import org.tspec.io.scratch.ScratchFolder;
import org.tspec.io.text.TextFiles;
import org.tspec.results.OutputFolder;
import org.tspec.semantics.command.FindingSpec;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.deser.DeserializationProblemHandler;
import tools.jackson.databind.json.JsonMapper;

/** Saves a finding as a plain test: a new spec, and beside it a folder of its name with its tables. */
public final class FindingSaver {
    private static final String CODE = "save";
    private static final String SUFFIX = ".tspec";

    /** Serves {@link #readResults} alone. A job that ended in an error lacks the fields of its kind. */
    private static final JsonMapper RESULTS = JsonMapper.builder()
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .withConfigOverride(
                    List.class, list -> list.setNullHandling(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .addHandler(new DeserializationProblemHandler() {
                @Override
                public Object handleWeirdStringValue(
                        DeserializationContext context, Class<?> type, String text, String why) {
                    return switch (text) {
                        case "inf" -> Double.POSITIVE_INFINITY;
                        case "-inf" -> Double.NEGATIVE_INFINITY;
                        case "nan" -> Double.NaN;
                        default -> NOT_HANDLED;
                    };
                }
            })
            .build();

    private FindingSaver() {}

    /**
     * A spec that was written.
     *
     * @param verdict of its test as the model is now, which is failed unless something has changed since the search
     * @param flags the {@code --set} flags of the search's run, quoted for a shell, which the test needs too; empty if it
     *     had none
     */
    public record Saved(Path file, Verdict verdict, String flags) {}

    /** A job in a results file, with the seed and the {@code --set} values of its run. */
    private record StoredJob(String kind, JobDetails details, long seed, Map<String, String> overrides) {}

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
        StoredJob stored = readResults(resultsFile(results), job, spec);
        var source = new FindingSpec(spec, job);
        Path file = out == null ? freeName(spec, job, number) : requireFree(out);
        FindingSpec.Draft draft = source.draft(stored.details(), number, results, folderOf(file));
        // The run may have had other specs too, with constants that this one lacks.
        var overrides = new TreeMap<>(stored.overrides());
        overrides.keySet().retainAll(source.constants());
        String flags = flags(overrides);
        var comments = new ArrayList<>(List.of(
                "Finding " + number + " of the " + stored.kind() + " " + job + ", with seed " + stored.seed() + "."));
        comments.addAll(draft.notes());
        if (!flags.isEmpty()) {
            comments.add("Run it as the search was run, with: " + flags);
        }
        write(file, comments, draft, results);
        try (var scratch = new ScratchFolder(temp, "tspec-save-")) {
            var diagnostics = new ArrayList<Diagnostic>();
            var request = RunRequest.local(List.of(file), List.of(), scratch.path(), 1, stored.seed(), overrides, temp);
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
                        "run the search again, and save a finding of that run");
            }
            return new Saved(file, result.get().verdict(), flags);
        }
    }

    /** The findings of a search outlast a later run that was refused or killed. */
    private static Path resultsFile(Path results) throws IOException, InputException {
        Path previous = results.resolve(OutputFolder.PREVIOUS_RESULTS);
        Path latest = results.resolve("results.json");
        Path file = OutputFolder.isUnfinished(latest) && Files.exists(previous) ? previous : latest;
        if (!Files.isRegularFile(file)) {
            throw new InputException(CODE, "there is no '" + file + "'", "name the output folder of the search's run");
        }
        return file;
    }

    /** Two specs of one run may each have a job of the name, so that of {@code spec} is preferred. */
    private static StoredJob readResults(Path file, String name, Path spec) throws IOException, InputException {
        try {
            JsonNode run = RESULTS.readTree(TextFiles.decode(Files.readAllBytes(file)));
            List<JsonNode> jobs = run.path("jobs").valueStream().toList();
            JsonNode job = jobs.stream()
                    .filter(one -> one.path("name").asString("").equals(name))
                    .min(Comparator.comparing(
                            one -> !one.path("file").asString("").equals(String.valueOf(spec.getFileName()))))
                    .orElseThrow(() -> new InputException(
                            CODE,
                            "the results in '" + file + "' have no job '" + name + "'",
                            Hints.forUnknown(
                                    name,
                                    jobs.stream()
                                            .map(one -> one.path("name").asString(""))
                                            .toList(),
                                    "run it first")));
            JobKind<?> kind = JobKinds.all().stream()
                    .filter(one -> one.keyword().equals(job.path("kind").asString("")))
                    .findFirst()
                    .orElseThrow(() -> damaged(file));
            var overrides = new HashMap<String, String>();
            run.path("set").forEachEntry((constant, value) -> overrides.put(constant, value.asString()));
            return new StoredJob(
                    kind.keyword(),
                    RESULTS.treeToValue(job, kind.detailsType()),
                    run.path("seed").asLong(1),
                    overrides);
        } catch (JacksonException _) {
            throw damaged(file);
        }
    }

    private static InputException damaged(Path file) {
        return new InputException(CODE, "'" + file + "' is not as TSpec writes it", "run the search again");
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
                        CODE, "'" + results + "' lacks the finding's table '" + table + "'", "run the search again");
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
