package org.tspec.runner.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.text.TextFiles;
import org.tspec.model.Constant;
import org.tspec.model.Search;
import org.tspec.results.OutputFolder;
import org.tspec.search.SearchFinding;
import org.tspec.semantics.SpecLoader;
import org.tspec.semantics.search.FindingSpecWriter;
import org.tspec.syntax.SpecFiles;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A finding in an output folder, with the search that it came from, and the files that make a test of it. */
public final class SavedFinding {
    private static final String CODE = "save";
    private static final String SUFFIX = ".tspec";

    private final Path results;
    private final int number;
    private final Path spec;
    private final Search search;
    private final long seed;
    private final Map<String, String> overrides = new TreeMap<>();
    private final SearchFinding finding;
    private final SearchFinding.Replay replay;

    public SavedFinding(Path results, String job, int number, Path spec) throws InputException, IOException {
        this.results = results;
        this.number = number;
        this.spec = spec;
        // The findings of a search outlast a later run that was refused or killed.
        Path previous = results.resolve(OutputFolder.PREVIOUS_RESULTS);
        Path latest = results.resolve("results.json");
        Path file = OutputFolder.isUnfinished(latest) && Files.exists(previous) ? previous : latest;
        if (!Files.isRegularFile(file)) {
            throw new InputException(CODE, "there is no '" + file + "'", "name the output folder of the search's run");
        }
        try {
            JsonNode run = JsonMapper.shared().readTree(TextFiles.decode(Files.readAllBytes(file)));
            seed = run.path("seed").asLong(1);
            run.path("set").forEachEntry((name, value) -> overrides.put(name, value.asString()));
            finding = JsonMapper.shared().treeToValue(pick(run, job), SearchFinding.class);
        } catch (JacksonException _) {
            throw new InputException(CODE, "'" + file + "' is not as TSpec writes it", "run the search again");
        }
        SearchFinding.Replay given = finding.replay();
        if (given == null) {
            throw new InputException(
                    CODE,
                    "finding " + number + " is too large to be written as a test",
                    "give the search a larger budget to shrink it with");
        }
        replay = given;
        search = search(spec, job);
        // The run may have had other specs too, with constants that this one lacks.
        overrides.keySet().retainAll(constants(search));
    }

    /** Two specs of one run may each have a search of the name. */
    private JsonNode pick(JsonNode run, String job) throws InputException {
        List<JsonNode> searches = run.path("jobs")
                .valueStream()
                .filter(candidate -> candidate.path("kind").asString("").equals("search"))
                .sorted(Comparator.comparing(
                        candidate -> !candidate.path("file").asString("").equals(String.valueOf(spec.getFileName()))))
                .toList();
        List<String> names = searches.stream()
                .map(candidate -> candidate.path("name").asString(""))
                .toList();
        if (!names.contains(job)) {
            throw new InputException(
                    CODE,
                    "the results in '" + results + "' have no search '" + job + "'",
                    Hints.forUnknown(job, names, "run one first"));
        }
        JsonNode findings = searches.get(names.indexOf(job)).path("findings");
        if (number < 1 || number > findings.size()) {
            throw new InputException(
                    CODE,
                    "'" + job + "' has no finding " + number,
                    findings.isEmpty() ? "it has none to save" : "give a number from 1 to " + findings.size());
        }
        return findings.get(number - 1);
    }

    private static Search search(Path spec, String job) throws InputException {
        SpecLoader.Loaded loaded = SpecLoader.load(List.of(spec), Map.of());
        Optional<Diagnostic> error =
                loaded.diagnostics().stream().filter(Diagnostic::isError).findFirst();
        if (error.isPresent()) {
            throw new InputException(
                    CODE, "'" + spec + "' cannot be used: " + error.get().message(), "'tspec check' shows more");
        }
        return SpecFiles.declarations(loaded.specs().getFirst().eResource(), Search.class)
                .filter(candidate -> candidate.getName().equals(job))
                .findFirst()
                .orElseThrow(() -> new InputException(
                        CODE, "'" + spec + "' has no search '" + job + "'", "give --spec the file that declares it"));
    }

    private static List<String> constants(Search search) {
        return search.eResource().getResourceSet().getResources().stream()
                .flatMap(file -> SpecFiles.declarations(file, Constant.class))
                .map(Constant::getName)
                .toList();
    }

    /** The values that the search's run gave to constants. */
    public Map<String, String> overrides() {
        return Collections.unmodifiableMap(overrides);
    }

    /** Those as flags of a command, quoted for a shell; empty if there is none. */
    public String flags() {
        return overrides.entrySet().stream()
                .map(override -> override.getKey() + "=" + override.getValue())
                .map(flag -> "--set " + (flag.matches("[\\w=.+-]+") ? flag : "'" + flag.replace("'", "'\\''") + "'"))
                .collect(Collectors.joining(" "));
    }

    /** That of the search's run. */
    public long seed() {
        return seed;
    }

    public Path freeName() {
        String stem = search.getName().replaceAll("[^\\p{L}\\p{N}_]", "_") + "-finding-" + number;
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

    private List<String> tables() {
        return Stream.concat(Stream.of(replay.inputs()), replay.tables().stream())
                .toList();
    }

    private Path copyOf(String table, Path file) {
        return folderOf(file)
                .resolve(table.substring(table.lastIndexOf('/') + 1).replaceFirst("^finding-\\d+-", ""));
    }

    /** The spec comes last and whole, so that it never lacks a table. */
    public void write(Path file) throws InputException, IOException {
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
        for (String table : tables()) {
            Path source = results.toAbsolutePath().resolve(table).normalize();
            if (!source.startsWith(results.toAbsolutePath().normalize()) || !Files.isRegularFile(source)) {
                throw new InputException(
                        CODE, "'" + results + "' lacks the finding's table '" + table + "'", "run the search again");
            }
        }
        Path folder = Files.createDirectories(folderOf(file));
        for (String table : tables()) {
            Files.copy(results.resolve(table), copyOf(table, file));
        }
        Files.move(Files.writeString(folder.resolve("draft"), text(file, folder.toRealPath())), file);
    }

    /** Removes what {@link #write} wrote. */
    public void retract(Path file) throws IOException {
        Files.delete(file);
        for (String table : tables()) {
            Files.delete(copyOf(table, file));
        }
        Files.delete(folderOf(file));
    }

    private String text(Path file, Path folder) throws IOException {
        var test = new FindingSpecWriter(
                search,
                number,
                finding,
                table -> folder.getFileName() + "/" + copyOf(table, file).getFileName());
        Path imported = Objects.requireNonNull(folder.getParent()).relativize(spec.toRealPath());
        return String.join(
                "\n",
                "// Finding " + number + " of the search " + search.getName() + ", with seed " + seed + ": "
                        + finding.name() + ".",
                "// " + finding.message() + ".",
                "// Those times count from the end of the warm-up, which the tables include. The program:",
                "//     " + finding.program(),
                "// What is expected comes from fresh simulations, so it follows the model when that is mended."
                        + (overrides.isEmpty()
                                ? ""
                                : "\n// Run it as the search was run, with: " + flags().replaceAll("\\R", " ")),
                "",
                "import \"" + imported.toString().replace('\\', '/') + '"',
                "",
                test.text(test.relation()));
    }
}
